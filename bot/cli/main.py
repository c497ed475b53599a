"""The entry point. A command's module is imported only when it is called, so that each starts quickly."""

import importlib

import click

from bot.config.problems import SetupError

MODULES = {
    "demo": "demo",
    "init": "init",
    "doctor": "doctor",
    "run": "run",
    "serve": "run",
    "worker": "run",
    "beat": "run",
    "stop": "switch",
    "resume": "switch",
    "ask": "ask",
    "import": "importing",
    "export": "export",
    "backup": "storage",
    "move-database": "storage",
    "erase": "erase",
    "understand": "understand",
    "eval": "bot.evaluation.command",  # it stands above this package, as it uses the test office
    "handbook": "handbook",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        name = MODULES[cmd_name]
        module = importlib.import_module(name if "." in name else f"bot.cli.commands.{name}")
        return next(one for one in vars(module).values() if isinstance(one, click.Command) and one.name == cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException("\n       ".join(problem.mend for problem in error.problems)) from None


@click.group(cls=Commands)
@click.version_option(package_name="steward")
def main() -> None:
    """Steward: a Slack assistant that does office work and knows when to ask first."""
