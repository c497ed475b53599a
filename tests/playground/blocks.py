"""Pieces of Block Kit for the playground's tests."""


def plain(text):
    return {"type": "plain_text", "text": text}


def rich(container, *elements):
    return {"type": "rich_text", "elements": [{"type": f"rich_text_{container}", "elements": list(elements)}]}


def option(name):
    return {"text": plain(name), "value": name.lower()}


def button(action_id="go", label="Go", **more):
    return {"type": "button", "action_id": action_id, "text": plain(label), **more}


def field(label, kind, **more):
    element = {"type": kind, "action_id": "entry", **more}
    return {"type": "input", "block_id": label.lower(), "label": plain(label), "element": element}
