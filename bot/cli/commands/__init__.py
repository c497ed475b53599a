"""The `steward` commands: one file for each, or for a few that share their code. `bot.cli.main` lists them."""
