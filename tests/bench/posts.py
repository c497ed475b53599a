"""How many posts, wherever they go, one change takes. Ten typical changes are played in the test office."""

import statistics
from contextlib import closing

from bot.playground.sample import EMPLOYEE
from bot.testing.model import use
from bot.testing.office import Office

SLOT = {"start": "2030-01-09T14:00", "end": "2030-01-09T15:00", "title": "Planning"}
CHANGES = {
    "a room": "book Fuji tomorrow 2-3pm",
    "an extension": "extend my booking by 30 minutes",
    "a cancellation": "cancel my booking",
    "a to-do": "add todo: water the plants",
    "a small credit": "give order SO-1042 a credit of 10",
    "a room, by the model": ("create_booking", {"resource_id": "etna", **SLOT}),
    "a series, by the model": ("create_booking", {"resource_id": "fuji", **SLOT, "repeat": "FREQ=WEEKLY;COUNT=3"}),
    "a to-do, by the model": ("add_todo", {"text": "Order cake"}),
    "the Boardroom, with an approver": "book the Boardroom tomorrow 9-10am",
    "a refund, with an approver": "refund 20 on order SO-1045",
}


def model_that_follows_its_prompt(tool, arguments):
    def step(request):
        [schema] = [one["input_schema"] for one in request["tools"] if one["name"] == tool]
        ending = {"ends_turn": True} if "ends_turn" in schema["properties"] else {}
        return use(tool, **arguments, **ending, reason="Asked for.")

    return step


def posts_for(office, change):
    before, done = len(office.posts()), len(office.runs())
    if isinstance(change, str):
        office.say(EMPLOYEE, change)
    else:
        office.say(EMPLOYEE, "please see to it", model_that_follows_its_prompt(*change))
    while cards := office.cards():
        reader = office.workspace.channel(cards[0].channel).direct_with
        office.approve(reader or office.config["groups"]["facilities"]["members"][0], cards[0])
    assert [run.state for run in office.runs()[done:]] == ["SUCCEEDED"], change
    return len(office.posts()) - before


def measure(folder):
    with closing(Office(folder)) as office:
        office.open_shop()
        posts = {name: posts_for(office, change) for name, change in CHANGES.items()}
    return {"mean": statistics.mean(posts.values()), "posts": posts}
