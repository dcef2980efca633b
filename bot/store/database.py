"""Opens the file, and gives each thread its own connection."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from sqlite_utils import Database

from bot.store import schema
from config.errors import Problem

BUSY_SECONDS = 60
_CONFLICT_CLAUSES = {"fail": "OR ABORT", "ignore": "OR IGNORE", "replace": "OR REPLACE"}

Conflict = Literal["fail", "ignore", "replace"]
Row = Mapping[str, object]


class Store:
    """The database. Only the modules of this package give it SQL."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # SQLite gives its side files the same mode
            self._bring_up_to_date()
        except (OSError, sqlite3.DatabaseError) as error:
            raise Problem(
                f"Cannot open the database {path}: {error}. Check PULLBRIEF_DB."
            ) from None

    @property
    def db(self) -> Database:
        """The calling thread's connection."""
        if not hasattr(self._local, "db"):
            connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS)
            connection.execute("PRAGMA secure_delete = ON")  # overwrite what is deleted
            self._local.db = Database(connection, execute_plugins=False)
        db: Database = self._local.db
        return db

    def run(self, sql: str, *values: Any) -> sqlite3.Cursor:
        """Run one statement. Outside a transaction, a write is committed at once."""
        return self.db.execute(sql, values)

    def run_many(self, sql: str, rows: Iterable[tuple[Any, ...]]) -> None:
        """Run one statement for each row of values, in one transaction."""
        with self.transaction():
            self.db.conn.executemany(sql, rows)

    def insert(self, table: str, row: Row, on_conflict: Conflict = "fail") -> sqlite3.Cursor:
        """Insert a row by its columns' names.

        sqlite-utils' own `insert` reads the schema at every call, which a sync would feel.
        """
        columns = ", ".join(row)
        placeholders = ", ".join("?" for _ in row)
        clause = _CONFLICT_CLAUSES[on_conflict]
        sql = f"INSERT {clause} INTO {table} ({columns}) VALUES ({placeholders})"
        return self.run(sql, *row.values())

    def update(self, table: str, changes: Row, **key: object) -> sqlite3.Cursor:
        """Set these columns in the rows that have all the values of `key`."""
        assignments = ", ".join(f"{column} = ?" for column in changes)
        conditions = " AND ".join(f"{column} = ?" for column in key)
        sql = f"UPDATE {table} SET {assignments} WHERE {conditions}"
        return self.run(sql, *changes.values(), *key.values())

    def row(self, sql: str, *values: Any) -> Any:
        """The first row of a query, or None."""
        rows = self.run(sql, *values).fetchall()
        if not rows:
            return None
        return rows[0]

    def value(self, sql: str, *values: Any) -> Any:
        """The first value of a query's first row, or None."""
        row = self.row(sql, *values)
        if row is None:
            return None
        return row[0]

    def column(self, sql: str, *values: Any) -> list[Any]:
        """The first value of each row of a query."""
        return [row[0] for row in self.run(sql, *values)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make what is written inside all or nothing. An inner one is part of the outer one.

        It takes the write lock at once: under WAL, a read that turns into a write cannot wait.
        """
        connection = self.db.conn
        if connection.in_transaction:
            yield
            return
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            yield

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """A part of a transaction that an exception undoes, leaving the rest."""
        with self.transaction(), self.db.atomic():
            yield

    def scrub(self) -> None:
        """Rewrite the search index and the whole file, so that no deleted text lingers in them."""
        self.run("INSERT INTO search (search) VALUES ('optimize')")
        self.db.vacuum()
        self.run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        """Close the calling thread's connection."""
        self.db.close()
        del self._local.db

    def beside(self, suffix: str) -> str:
        """The path of a side file, such as a lock."""
        return f"{self.path.resolve()}.{suffix}"

    def _bring_up_to_date(self) -> None:
        is_current = not schema.missing_migrations(self.db, self.path)
        self._shut_others_out()
        if is_current:
            return
        from filelock import FileLock  # slow to import, and seldom needed

        # Switching to WAL does not wait for another process that is doing the same.
        with FileLock(self.beside("migrate.lock"), mode=0o600):
            self.db.enable_wal()
            with self.transaction():
                schema.migrate(self.db, self.path)
            self.scrub()

    def _shut_others_out(self) -> None:
        """Make the files owner-only. One that another tool restored comes with that tool's mode."""
        for suffix in ("", "-wal", "-shm"):
            file = Path(f"{self.path.resolve()}{suffix}")
            with suppress(FileNotFoundError):
                if file.stat().st_mode & 0o077:
                    file.chmod(0o600)
