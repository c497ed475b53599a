"""`steward handbook search` prints the passages that answer a question."""

import logging
import textwrap
from dataclasses import asdict

import click

from bot.cli.formats import as_json, utf8_output
from bot.cli.setup import read_setup
from bot.config.environment import read_environment
from bot.skills.handbook.settings import HandbookSettings, missing_folder


@click.group()
def handbook() -> None:
    """Search the company's documents."""


@handbook.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def search(question: tuple[str, ...], form: str) -> None:
    """Print the passages that best answer QUESTION, with scores from 0 to 1.

    The first search downloads the embedding model, and names any file that cannot be read.
    """
    from bot.skills.handbook.folder import folder_at
    from bot.skills.handbook.index import index_for

    setup, out = read_setup(read_environment()), utf8_output()
    if "handbook" not in setup.registry.skills:
        raise click.ClickException("there is no handbook; add `handbook: {path: FOLDER}` to steward.yml")
    settings = setup.registry.settings(HandbookSettings).handbook
    if missing := missing_folder(settings):
        raise setup.file.refusal(missing)
    if not (query := " ".join(question).strip()):
        raise click.UsageError("the question is empty")
    logging.getLogger("bot.skills.handbook.index").setLevel(logging.ERROR)  # its warnings are printed below
    found = index_for(settings).search(query)
    for sentence in folder_at(settings.path).remarks():
        click.echo(sentence, err=True)
    if found.keywords_only:
        click.echo(f"Searching by keywords only: {found.keywords_only}", err=True)
    if form == "json":
        print(as_json([asdict(hit) for hit in found.hits]), file=out)
        return
    passages = [f"{hit.score:.2f}  {hit.source}\n{textwrap.indent(hit.text, ' ' * 6)}" for hit in found.hits]
    print("\n\n".join(passages) or "Nothing in the handbook matches.", file=out)
