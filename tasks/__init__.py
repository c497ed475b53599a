"""The Celery app, its beat schedule, and thin tasks that take an id and call the layers below."""
