"""The file's format, and the scripts that lead from each format to the next."""

import re
from importlib.resources import files
from pathlib import Path

from sqlite_utils import Database

from config.errors import Problem

APPLICATION_ID = 0x50425246  # "PBRF"
MIGRATIONS = files("bot.store") / "migrations"
_SCRIPT_NAME = re.compile(r"\d{3}_\w+\.sql")


def migrations() -> list[str]:
    """The scripts in order; the first makes format 1. An editor's stray files are passed over."""
    names = sorted(file.name for file in MIGRATIONS.iterdir() if _SCRIPT_NAME.fullmatch(file.name))
    return [(MIGRATIONS / name).read_text(encoding="utf-8") for name in names]


def missing_migrations(db: Database, path: Path) -> list[str]:
    """The scripts that this file has yet to run. Refuses a file that is not ours to change."""
    application_id, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchall()[0]
    if tables and application_id != APPLICATION_ID:
        raise Problem(f"{path} is another program's database. Check PULLBRIEF_DB.")
    scripts = migrations()
    if version > len(scripts):
        raise Problem(
            f"{path} was written by a newer Pullbrief (format {version}; this one reads "
            f"up to {len(scripts)}). Upgrade Pullbrief. The file is untouched."
        )
    return scripts[version:]


def migrate(db: Database, path: Path) -> None:
    """Bring the file to the newest format. The caller holds a transaction."""
    for script in missing_migrations(db, path):
        db.executescript(script)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(migrations())}")
