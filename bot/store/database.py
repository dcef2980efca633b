"""Opens the file, migrates it, and gives each thread its own connection."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlite_utils import Database

from config.errors import Problem

APPLICATION_ID = 0x50425246  # "PBRF"
BUSY_SECONDS = 60
T = TypeVar("T")


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # SQLite gives its side files the same mode
            self._migrate()
        except (OSError, sqlite3.DatabaseError) as error:
            raise Problem(
                f"Cannot open the database {path}: {error}. Check PULLBRIEF_DB."
            ) from None

    @property
    def db(self) -> Database:
        if not hasattr(self._local, "db"):
            connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS)
            self._local.db = Database(connection, execute_plugins=False)
        db: Database = self._local.db
        return db

    def run(self, sql: str, *values: Any) -> sqlite3.Cursor:
        return self.db.execute(sql, values)

    def run_many(self, sql: str, rows: Iterable[tuple[Any, ...]]) -> None:
        with self.transaction():
            self.db.conn.executemany(sql, rows)

    def row(self, sql: str, *values: Any) -> Any:
        return next(iter(self.run(sql, *values).fetchall()), None)

    def value(self, sql: str, *values: Any) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    def column(self, sql: str, *values: Any) -> list[Any]:
        return [row[0] for row in self.run(sql, *values)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock at once: under WAL, a read that turns into a write cannot wait."""
        connection = self.db.conn
        if connection.in_transaction:
            yield
            return
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            yield

    def note(self, key: str) -> str | None:
        value: str | None = self.value("SELECT value FROM notes WHERE key = ?", key)
        return value

    def set_note(self, key: str, value: object = "") -> None:
        self.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", key, str(value))

    def drop_note(self, key: str) -> None:
        if self.note(key) is not None:
            self.run("DELETE FROM notes WHERE key = ?", key)

    def first_time(self, key: str) -> bool:
        """True once, until the note is dropped."""
        if self.note(key) is not None:
            return False
        return bool(self.run("INSERT OR IGNORE INTO notes VALUES (?, '')", key).rowcount)

    def _migrate(self) -> None:
        steps = migrations()
        version = self._version(len(steps))
        self._shut_others_out()
        if version == len(steps):
            return
        with self._lock():
            self.db.enable_wal()
            with self.transaction():
                for script in steps[self._version(len(steps)) :]:
                    self.db.executescript(script)
                self.run(f"PRAGMA application_id = {APPLICATION_ID}")
                self.run(f"PRAGMA user_version = {len(steps)}")

    def _shut_others_out(self) -> None:
        """A file that another tool copied or restored comes with that tool's mode."""
        for suffix in ("", "-wal", "-shm"):
            file = Path(f"{self.path.resolve()}{suffix}")
            with suppress(FileNotFoundError):
                if file.stat().st_mode & 0o077:
                    file.chmod(0o600)

    def _version(self, newest: int) -> int:
        application, version, tables = self.row(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if tables and application != APPLICATION_ID:
            raise Problem(f"{self.path} is another program's database. Check PULLBRIEF_DB.")
        if version > newest:
            raise Problem(
                f"{self.path} was written by a newer Pullbrief (format {version}; this one reads "
                f"up to {newest}). Upgrade Pullbrief. The file is untouched."
            )
        return int(version)

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Switching to WAL does not wait for another process that is doing the same."""
        from filelock import FileLock

        with FileLock(self.beside("migrate.lock"), mode=0o600):
            yield

    def beside(self, suffix: str) -> str:
        return f"{self.path.resolve()}.{suffix}"


def migrations() -> list[str]:
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def among(values: Iterable[Any]) -> str:
    """The parameter for `IN (SELECT value FROM json_each(?))`, which takes any number of values."""
    return json.dumps(list(values))


AMONG = "IN (SELECT value FROM json_each(?))"


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object) -> str:
    return _adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


def load(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)
    return value
