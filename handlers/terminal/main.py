"""The commands and their options. Each imports what it needs, so that `--help` is quick."""

import logging
import sqlite3
import sys
from pathlib import Path
from typing import Annotated

import typer

from config.errors import Problem
from handlers.terminal.formats import Format

app = typer.Typer(
    help="What was decided in your GitHub repositories, and whose turn it is.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


Repos = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[REPO]...", help="owner/name, owner/* or a URL. Default: the subscribed ones."
    ),
]
Formats = Annotated[Format, typer.Option("--format", case_sensitive=False)]
Offline = Annotated[bool, typer.Option("--offline", help="Read the store only.")]
TIME = "ISO 8601, 24h, 7d, 6mo, monday or yesterday."


@app.callback()
def _any_command(context: typer.Context) -> None:
    # Typer ends quietly on a closed pipe, where Python's own flush at exit would complain.
    context.call_on_close(sys.stdout.flush)


@app.command()
def demo(output_format: Formats = Format.text) -> None:
    """Show a fictional day's digest, lookup and alert. Needs no token."""
    from handlers.terminal import demo

    demo.show(output_format)


@app.command()
def init() -> None:
    """Set up the tokens and a first subscription, step by step."""
    from handlers.terminal.init.guide import guide

    guide()


@app.command()
def doctor(
    live: Annotated[
        str | None,
        typer.Option(metavar="CHANNEL", help="Instead, post samples there and wait for a click."),
    ] = None,
) -> None:
    """Check the tokens, the config and the database."""
    if live is None:
        from handlers.terminal.doctor.examining import examine

        examine()
    else:
        from handlers.terminal.doctor import live_check

        live_check.examine(live)


@app.command()
def run() -> None:
    """Poll GitHub, post to Slack and answer it, until stopped."""
    from handlers.terminal import operating

    operating.serve()


@app.command()
def sync(
    repos: Repos = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help=f"{TIME} Default: 14d.")] = None,
) -> None:
    """Bring the store up to date."""
    from handlers.terminal import queries

    queries.sync(repos or [], since)


@app.command()
def digest(
    repos: Repos = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help=f"{TIME} Default: 24h.")] = None,
    until: Annotated[str, typer.Option(metavar="TIME")] = "now",
    post: Annotated[str | None, typer.Option(metavar="CHANNEL", help="Post it in Slack.")] = None,
    output_format: Formats = Format.text,
    offline: Offline = False,
) -> None:
    """Print or post what happened."""
    from handlers.terminal import queries

    queries.digest(repos or [], since, until, post, output_format, offline=offline)


@app.command()
def pr(
    ref: Annotated[list[str], typer.Argument(help="10566, name#10566, owner/name#10566 or a URL.")],
    output_format: Formats = Format.text,
    offline: Offline = False,
) -> None:
    """Show where a pull request or an issue stands."""
    from handlers.terminal import queries

    queries.lookup(" ".join(ref), output_format, offline=offline)


@app.command()
def board(
    repos: Repos = None,
    overdue: Annotated[bool, typer.Option("--overdue", help="Only overdue reviews.")] = False,
    output_format: Formats = Format.text,
    offline: Offline = False,
) -> None:
    """List the open pull requests, under whoever they wait on."""
    from handlers.terminal import board

    board.board(repos or [], output_format, overdue=overdue, offline=offline)


@app.command()
def shipped(
    repos: Repos = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help=f"{TIME} Default: 7d.")] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Default: now.")] = None,
    tags: Annotated[str | None, typer.Option(metavar="A..[B]", help="Between two tags.")] = None,
    output_format: Formats = Format.text,
    offline: Offline = False,
) -> None:
    """List what was merged and released."""
    from handlers.terminal import reports

    reports.shipped(repos or [], since, until, tags, output_format, offline=offline)


@app.command()
def stats(
    repos: Repos = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help=f"{TIME} Default: 28d.")] = None,
    until: Annotated[str, typer.Option(metavar="TIME")] = "now",
    output_format: Formats = Format.text,
    offline: Offline = False,
) -> None:
    """Show how long reviews and merges take."""
    from handlers.terminal import reports

    reports.stats(repos or [], since, until, output_format, offline=offline)


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(help="Narrow with author:, label: or is:merged.")],
    output_format: Formats = Format.text,
    offline: Offline = False,
) -> None:
    """Search titles and discussion."""
    from handlers.terminal import searching

    searching.search(words, output_format, offline=offline)


@app.command()
def export(repos: Repos = None) -> None:
    """Print the store as JSON Lines. Never syncs."""
    from handlers.terminal import operating

    operating.export(repos or [])


@app.command()
def manifest() -> None:
    """Print the Slack app's manifest."""
    from handlers.terminal import operating

    operating.print_manifest()


@app.command()
def backup(file: Path) -> None:
    """Copy the database, also while the service runs."""
    from handlers.terminal import operating

    operating.backup(file)


@app.command()
def forget(repo: str) -> None:
    """Erase all that is stored of a repository."""
    from handlers.terminal import operating

    operating.forget(repo)


def main() -> None:
    """The entry point: a failure that a user can cause ends in a sentence, not a traceback."""
    try:
        app(prog_name="pullbrief")
    except Problem as problem:
        _fail(str(problem), problem.exit_code)
    except sqlite3.DatabaseError as error:
        from bot.store.backups import describe_failure

        _fail(describe_failure(error))
    except OSError as error:
        _fail(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")


def _fail(message: str, code: int = 1) -> None:
    from handlers import logs

    if not logging.getLogger().handlers:
        logs.set_up([], "command")
    log = logging.getLogger(__name__)
    log.debug("The command failed.", exc_info=True)
    log.error("%s", message)
    sys.exit(code)
