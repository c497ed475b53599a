"""The demo's release script. It asks through the same API as any other agent, and reports back."""

import threading
from contextlib import suppress
from secrets import token_hex

from bot.cli.asker import Asker, Decision, NoAnswer

QUESTIONS = (
    {
        "scenario": "rerun",
        "question": "Run the sample nightly build again?",
        "recommendation": "Run it again on a fresh machine",
        "reason": "It failed on a time-out, and no code has changed",
        "impact": "The team has no fresh build until it runs",
    },
    {
        "scenario": "publish",
        "question": "Publish the sample release notes?",
        "recommendation": "Publish them today at 15:00",
        "reason": "All 14 checks passed",
        "impact": "The newsletter waits on it",
        "facts": {"Version": "2.4", "Readers": "1,200"},
    },
)


def run_sample_script(asker: Asker) -> None:
    def act_on(decision: Decision) -> None:
        with suppress(NoAnswer, RuntimeError):  # the demo has stopped, and closed the client
            if (decision := asker.wait_for(decision))["state"] == "approved":
                asker.report(decision, "succeeded", "Being a sample, it only pretended.")

    for question in QUESTIONS:
        threading.Thread(target=act_on, args=(asker.ask(token_hex(), question),), daemon=True).start()
