"""The questions skill, through which scripts and other agents ask people for decisions over HTTP."""

from collections import Counter
from collections.abc import Iterator

from bot.sdk import Context, Problem, Skill
from bot.skills.questions.tool import QUESTION, AskQuestion

MIN_TOKEN_LENGTH = 16


def check(context: Context) -> Iterator[Problem]:
    """Yield a problem for each agent whose token is missing, shared or short."""
    agents = context.config.agents
    tokens = Counter(context.secret(agent.token_env) for agent in agents.values())
    for name, agent in agents.items():
        key, token = ("agents", name, "token_env"), context.secret(agent.token_env)
        if not token:
            yield Problem(key, f"{agent.token_env} is not set; put a token there, as from `openssl rand -hex 24`")
        elif tokens[token] > 1:
            yield Problem(key, "another agent has the same token; give each its own")
        elif len(token) < MIN_TOKEN_LENGTH:
            yield Problem(key, f"the token is easy to guess; use {MIN_TOKEN_LENGTH} characters or more", warning=True)


skill = Skill("questions", tools=[AskQuestion()], scenarios=[QUESTION], check=check)
