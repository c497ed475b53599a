"""Fills in a form as Slack's client does: it checks the entries, and turns them into state values."""

import re
from datetime import datetime
from decimal import Decimal
from typing import Any

from bot.playground.surfaces import Json, View, nodes

# For each type of input: the key of its state value, and the key of its initial value.
_KEYS = {
    "datetimepicker": ("selected_date_time", "initial_date_time"),
    "datepicker": ("selected_date", "initial_date"),
    "timepicker": ("selected_time", "initial_time"),
    "static_select": ("selected_option", "initial_option"),
    "external_select": ("selected_option", "initial_option"),
    "radio_buttons": ("selected_option", "initial_option"),
    "overflow": ("selected_option", "initial_option"),
    "checkboxes": ("selected_options", "initial_options"),
    "multi_static_select": ("selected_options", "initial_options"),
    "multi_external_select": ("selected_options", "initial_options"),
    "users_select": ("selected_user", "initial_user"),
    "multi_users_select": ("selected_users", "initial_users"),
    "channels_select": ("selected_channel", "initial_channel"),
    "conversations_select": ("selected_conversation", "initial_conversation"),
}
_TYPED = ("value", "initial_value")


def fill(view: View, entries: Json) -> tuple[Json, dict[str, str]]:
    """Return the state values and the errors, both by block id. An input with no entry keeps its initial value."""
    if unknown := entries.keys() - view.inputs.keys():
        raise LookupError(f"The form has no {sorted(unknown)}. Its inputs are {list(view.inputs)}.")
    values, errors = {}, {}
    for block_id, block in view.inputs.items():
        element = block["element"]
        key, initial = _KEYS.get(element["type"], _TYPED)
        state = state_of(element, entries[block_id] if block_id in entries else element.get(initial))
        values[block_id] = {element["action_id"]: state}
        if state[key] in (None, []):
            if not block.get("optional"):
                errors[block_id] = "Please complete this required field."
        elif key == "value" and (error := _typing_error(element, state[key])):
            errors[block_id] = error
    return values, errors


def state_of(element: Json, entry: Any) -> Json:
    """Return an input's state for an entry: text, a number, a date, a time, a datetime, an option's value or a list."""
    key = _KEYS.get(element["type"], _TYPED)[0]
    value: Any
    if key == "selected_options":
        value = [_option(element, choice) for choice in entry or []]
    elif key == "selected_users":
        value = list(entry or [])
    elif entry in (None, ""):
        value = None
    elif key == "selected_option":
        value = _option(element, entry)
    elif key == "selected_date_time":
        value = int(entry.timestamp() if isinstance(entry, datetime) else entry)
    else:
        value = str(entry)[:5] if key == "selected_time" else str(entry)
    return {"type": element["type"], key: value}


def _option(element: Json, choice: str | Json) -> Json:
    if isinstance(choice, dict):
        return choice
    if "external" in element["type"]:
        return {"text": {"type": "plain_text", "text": choice}, "value": choice}
    offered = [node for node in nodes([element.get("options"), element.get("option_groups")]) if "value" in node]
    for option in offered:
        if choice in (option["value"], option["text"]["text"]):
            return option
    raise LookupError(f"{choice!r} is not offered. The options are {[option['value'] for option in offered]}.")


def _typing_error(element: Json, text: str) -> str | None:
    if not element.get("min_length", 0) <= len(text) <= element.get("max_length", 3000):
        return f"Enter {element.get('min_length', 1)} to {element.get('max_length', 3000)} characters."
    if element["type"] != "number_input":
        return None
    if not re.fullmatch(r"-?\d*\.?\d+" if element["is_decimal_allowed"] else r"-?\d+", text):
        return "Enter a number." if element["is_decimal_allowed"] else "Enter a whole number."
    if Decimal(text) < Decimal(element.get("min_value", text)):
        return f"Enter {element['min_value']} or more."
    if Decimal(text) > Decimal(element.get("max_value", text)):
        return f"Enter {element['max_value']} or less."
    return None
