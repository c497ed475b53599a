# From the top of a checkout: docker build -f deploy/Dockerfile -t steward .
# An image cannot raise its limit on file descriptors, so run it with --ulimit nofile=65536.
FROM python:3.11-slim-bookworm AS build
ARG EXTRAS=postgres
WORKDIR /source
# bot/slack/manifest.yml is a link to manifest.yml, so the two are copied together.
COPY . .
RUN python -m venv /opt/steward \
    && /opt/steward/bin/pip install --no-cache-dir -c constraints.txt ".[${EXTRAS}]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home --home-dir /var/lib/steward --shell /usr/sbin/nologin steward
COPY --from=build /opt/steward /opt/steward
ENV PATH=/opt/steward/bin:$PATH \
    STEWARD_CONFIG=/office/steward.yml \
    STEWARD_DATABASE_URL=sqlite:////var/lib/steward/steward.db \
    STEWARD_HOST=0.0.0.0 \
    STEWARD_PORT=3000
USER 10001
WORKDIR /var/lib/steward
VOLUME /var/lib/steward
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/healthz' % os.environ['STEWARD_PORT'])"]
ENTRYPOINT ["steward"]
CMD ["run"]
