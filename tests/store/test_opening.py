"""Opening and migrating the database file."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.store import notices, schema
from bot.store.database import Store
from config.errors import Problem

DIES_MIGRATING = """
import os, pathlib, sys
from sqlite_utils import Database
from bot.store import database, schema

steps = [*schema.migrations(), "DELETE FROM notices; CREATE TABLE later (x);"]
schema.migrations = lambda: steps
execute = Database.executescript
Database.executescript = lambda db, script: (execute(db, script), os._exit(9))
database.Store(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "pullbrief.db"


def run_sql(path, sql):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def test_only_its_owner_can_read_the_database_and_its_side_files(path):
    store = Store(path)
    notices.first_time(store, "closed", "C1")
    files = list(path.parent.iterdir())
    assert f"{path}-wal" in map(str, files)
    assert {each.stat().st_mode & 0o077 for each in [path.parent, *files]} == {0}


def test_an_empty_file_made_beforehand_becomes_owner_only(tmp_path):
    path = tmp_path / "made.db"
    path.touch(mode=0o644)
    Store(path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_copy_that_another_tool_restored_becomes_owner_only(path):
    Store(path).db.close()
    path.chmod(0o644)
    store = Store(path)
    notices.first_time(store, "closed", "C1")
    assert {each.stat().st_mode & 0o077 for each in path.parent.iterdir()} == {0}


def test_a_database_from_a_newer_version_is_refused_untouched(path):
    Store(path).db.close()
    run_sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(Problem, match="newer Pullbrief"):
        Store(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused_untouched(path):
    run_sql(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(Problem, match="another program's"):
        Store(path)
    assert (path.read_bytes(), path.stat().st_mode) == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Buy milk. " * 100)
    with pytest.raises(Problem, match="Check PULLBRIEF_DB"):
        Store(path)
    assert path.read_text() == "Buy milk. " * 100


def test_a_later_migration_runs_once_and_keeps_the_data(path, monkeypatch):
    notices.first_time(Store(path), "closed", "C1")
    steps = [*schema.migrations(), "CREATE TABLE later (x);"]
    monkeypatch.setattr(schema, "migrations", lambda: steps)
    Store(path)
    store = Store(path)
    assert notices.was_given(store, "closed", "C1") and "later" in store.db.table_names()


@pytest.mark.parametrize("first", [True, False])
def test_a_kill_in_the_middle_of_a_migration_loses_nothing(path, first):
    if not first:
        notices.first_time(Store(path), "closed", "C1")
    assert subprocess.run([sys.executable, "-c", DIES_MIGRATING, path]).returncode == 9
    store = Store(path)
    assert notices.was_given(store, "closed", "C1") != first
    assert "later" not in store.db.table_names()


def test_many_may_create_the_database_at_once(path):
    with ThreadPoolExecutor(6) as pool:
        firsts = list(pool.map(lambda _: notices.first_time(Store(path), "closed", "C1"), range(6)))
    assert firsts.count(True) == 1


def test_an_editors_backup_among_the_migrations_is_passed_over(path, tmp_path, monkeypatch):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    for name in ("001_first.sql~", ".001_first.sql.swp", "001_first.sql.orig"):
        shutil.copy(folder / "001_first.sql", folder / name)
    newest = len(schema.migrations())
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    assert Store(path).value("PRAGMA user_version") == newest
