# Steward scaled out on one machine. docs/scaling.md says how to start it.
name: steward

x-steward: &steward
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: ${STEWARD_OFFICE:?set it to the folder that has steward.yml and .env}/.env
  environment:
    STEWARD_CONFIG: /office/steward.yml
    STEWARD_DATABASE_URL: postgresql://steward@postgres/steward
    PGPASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
    STEWARD_BROKER_URL: redis://:${REDIS_PASSWORD:?make one with openssl rand -hex 24}@redis:6379/0
    STEWARD_HOST: 0.0.0.0
    STEWARD_PORT: "3000"
  volumes:
    - ${STEWARD_OFFICE:?}:/office:ro
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  ulimits: {nofile: 65536} # each open connection takes a file descriptor
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 2m # time for a reply of the model; one that is cut off is asked for again

services:
  serve:
    <<: *steward
    command: [serve]
    ports: ["127.0.0.1:3000:3000"]

  # A worker and beat have no port to ask. Each exits when a part of it dies, and is then started again.
  worker:
    <<: *steward
    command: [worker]
    healthcheck: {disable: true}
    deploy: {replicas: 2}

  beat:
    <<: *steward
    command: [beat]
    healthcheck: {disable: true}

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: steward
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    command: [postgres, -c, max_connections=300]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays closed while the image sets the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=steward]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  redis:
    image: redis:7
    # It only tells workers to look in the database, so nothing needs to be kept.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  database:
