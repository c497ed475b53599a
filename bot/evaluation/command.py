"""`steward eval` runs the cases with each prompt variant, and prints the scores."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import get_args

import click

from bot.agent.llm import tool_search
from bot.agent.llm.connect import connect_model
from bot.cli.formats import as_json, utf8_output
from bot.cli.setup import read_setup
from bot.config.environment import config_path, read_environment
from bot.config.file import ConfigFile, no_such
from bot.config.schema import Config
from bot.evaluation.cases import SHIPPED, Case, Suite
from bot.evaluation.scoring import Round, Score, detailed, table
from bot.skills.handbook.settings import HandbookSettings
from prompts import Variant

KEYS_FROM_USER = {"model", "prices", "budget", "text_tool_calls"}  # the keys of their config that apply
NO_MODEL = "there is no model to score; set ANTHROPIC_API_KEY, or ANTHROPIC_BASE_URL for a local server"


@click.command("eval")
@click.argument("patterns", nargs=-1, metavar="[CASE]...")
@click.option("--model", "name", metavar="NAME", help="In place of the one in steward.yml.")
@click.option("--variant", "variants", type=click.Choice(get_args(Variant)), multiple=True, help="Repeat to compare.")
@click.option("--guards", type=click.Choice(["on", "off", "both"]), default="on", show_default=True)
@click.option("--cases", "path", type=click.Path(True, dir_okay=False, path_type=Path), help="Your own, in YAML.")
@click.option("--format", "form", type=click.Choice(["table", "json"]), default="table", show_default=True)
def evaluate(
    patterns: Sequence[str], name: str | None, variants: Sequence[str], guards: str, path: Path | None, form: str
) -> None:
    """Score a model's plans and answers in a throwaway office.

    With CASE, only the cases whose id holds it are run. Your own data is never touched, but the model's tokens are
    paid for as ever.
    """
    from bot.evaluation.runner import CannotScore, run_case, tool_arguments  # brings in every SDK, too slow for --help

    env = read_environment()
    config, embeddings = _users_settings(env)
    config = config.model_copy(update={"model": name or config.model})
    file = ConfigFile.read(path or SHIPPED)
    suite = Suite.of(file)
    cases = _chosen(suite, patterns)
    settings = config.model_dump(mode="json", include=KEYS_FROM_USER, exclude={"budget": {"reply_time"}})
    settings["model_tool_search"] = tool_search.is_on(config)  # it goes by the provider, which the office is not told
    settings["handbook"] = {"path": str(suite.handbook.absolute()), "embeddings": embeddings}
    if problems := list(suite.problems(tool_arguments(settings))):
        raise file.refusal(problems)
    if (model := connect_model(env, config)) is None:
        raise click.ClickException(NO_MODEL)

    switches = ["on", "off"] if guards == "both" else [guards]
    rounds = [Round(config.model, one, on) for one in dict.fromkeys(variants or [config.prompt]) for on in switches]
    trials = [(one, case) for one in rounds for case in cases]
    try:
        for number, (one, case) in enumerate(trials, 1):
            click.echo(f"[{number}/{len(trials)}] {one.variant}, guards {one.guards}: {case.id} ", nl=False, err=True)
            outcome = run_case(case, model, settings | {"prompt": one.variant, "guards": one.guards == "on"})
            one.scores.append(Score.of(case, outcome))
            click.echo(one.scores[-1].summary, err=True)
    except CannotScore as error:
        click.echo("was not scored", err=True)
        raise click.ClickException(f"stopped at {case.id}: {error}") from None
    finally:  # what was paid for is shown, even after Ctrl-C
        if scored := [one for one in rounds if one.scores]:
            print(as_json(detailed(scored)) if form == "json" else table(scored), file=utf8_output())


def _users_settings(env: Mapping[str, str]) -> tuple[Config, str]:
    """Return the user's config and embedding model. With no handbook that is `off`, which spares a download."""
    if "STEWARD_CONFIG" not in env and not config_path(env).exists():
        return Config(), "off"
    setup = read_setup(env)
    embeddings = "handbook" in setup.file.data and setup.registry.settings(HandbookSettings).handbook.embeddings
    return setup.config, str(embeddings.absolute() if isinstance(embeddings, Path) else embeddings or "off")


def _chosen(suite: Suite, patterns: Sequence[str]) -> list[Case]:
    ids = [case.id for case in suite.cases]
    for pattern in patterns:
        if not any(pattern in one for one in ids):
            raise click.ClickException(no_such("case", pattern, ids))
    return [case for case in suite.cases if not patterns or any(pattern in case.id for pattern in patterns)]
