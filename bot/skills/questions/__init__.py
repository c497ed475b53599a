"""Questions from scripts and other agents, which come in over HTTP."""

from collections import Counter
from collections.abc import Iterator

from bot.sdk import Context, Problem, Skill
from bot.skills.questions.tool import QUESTION, AskQuestion

SHORTEST_TOKEN = 16


def check(context: Context) -> Iterator[Problem]:
    agents = context.config.agents
    tokens = Counter(context.secret(agent.token_env) for agent in agents.values())
    for name, agent in agents.items():
        key, token = ("agents", name, "token_env"), context.secret(agent.token_env)
        if not token:
            yield Problem(key, f"{agent.token_env} is not set; put a token there, as from `openssl rand -hex 24`")
        elif tokens[token] > 1:
            yield Problem(key, "another agent has the same token; give each its own")
        elif len(token) < SHORTEST_TOKEN:
            yield Problem(key, f"the token is easy to guess; use {SHORTEST_TOKEN} characters or more", warning=True)


skill = Skill("questions", tools=[AskQuestion()], scenarios=[QUESTION], check=check)
