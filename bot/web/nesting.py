"""The limit on how deeply a request's JSON may nest, since much that reads it recurses."""

DEEPEST = 100
TOO_DEEP = f"the JSON is nested more than {DEEPEST} deep"


def is_too_deep(data: object) -> bool:
    level = [data]
    for _ in range(DEEPEST):
        containers = [one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)]
        level = [inner for container in containers for inner in container]
    return any(isinstance(one, dict | list) for one in level)
