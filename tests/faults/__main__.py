"""The command behind `make faults`, which docs/faults.md describes."""

import logging
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.faults.patches import SAFEGUARDS
from tests.faults.run import FaultRun
from tests.processes import StalePatch


@click.command()
@click.option("--seed", default=1)
@click.option("--requests", default=1000, type=click.IntRange(1, 100_000))
@click.option("--minutes", default=30.0, help="After this long, no more requests are sent.")
@click.option("--without", multiple=True, type=click.Choice(list(SAFEGUARDS)), help="A safeguard to take out.")
def main(seed, requests, minutes, without):
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X", level=logging.INFO)
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd logs every command
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers and processes are ended
    folder, started = Path(tempfile.mkdtemp(prefix="steward-faults-")), time.monotonic()
    click.echo(f"Seed {seed}, {requests} requests. If it finds anything, the logs stay in {folder}.")
    patches = tuple(SAFEGUARDS[name] for name in without)
    try:
        report = FaultRun(seed, requests, minutes=minutes, patches=patches).run(folder)
    except StalePatch as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"{report}\n\nIt took {time.monotonic() - started:.0f} s.")
    if any(report.findings.values()):
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
