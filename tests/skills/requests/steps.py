"""An office with two kinds of request, which the lead approves and facilities fulfils."""

from bot.playground.sample import EMPLOYEE, FACILITIES, LEAD

REQUESTS = {
    "purchase": {
        "title": "Purchase",
        "description": "Buy equipment, software or books.",
        "fields": {
            "item": "text",
            "cost": "money",
            "needed by": {"type": "date", "optional": True},
            "quantity": {"type": "number", "optional": True},
            "for": {"type": "person", "optional": True},
        },
        "fulfil": "facilities",
        "examples": ["I need to buy a monitor for $300", "can we order a new chair, about 250 USD"],
    },
    "time-off": {
        "title": "請假",
        "fields": {
            "假別": ["annual", "sick"],
            "from": "date",
            "to": "date",
            "note": {"type": "long text", "optional": True, "label": "備註", "hint": "Who covers?"},
        },
        "fulfil": "facilities",
    },
}
SCENARIOS = {"purchase": {"approvers": "leads"}, "time-off": {"approvers": "leads"}}
DAYS = {"假別": "annual", "from": "2030-02-04", "to": "2030-02-08"}


def submit(office, kind="purchase", user=EMPLOYEE, /, **entries):
    """Fill in a kind's form, and return its errors."""
    office.command(user, f"request {kind}")
    return office.submit(office.form(user), **entries)


def approved(office, item="Laptop", place=FACILITIES):
    """Have a purchase approved. Return the requester's post of its ticket, and the group's."""
    assert not submit(office, item=item, cost="150")
    office.approve(LEAD, office.cards(LEAD)[-1])
    return office.posts(EMPLOYEE)[-1], office.posts(place)[-1]
