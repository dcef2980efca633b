"""Keeps people's tokens, and renews each under a lock, since renewing kills the old one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.github.device_flow import Denied, DeviceFlow
from bot.github.personal import PersonalClient
from bot.model.signins import Tokens
from bot.signins.sealing import seal, unseal
from bot.store import signins
from bot.store.database import Store
from config.errors import Problem


class NotSignedIn(Problem):
    """A person has no token that works."""


class Keyring:
    """Everyone's tokens. They leave it only inside a client."""

    def __init__(self, store: Store, flow: DeviceFlow, secret: str, command: str) -> None:
        self.flow = flow
        self.secret = secret
        self._store = store
        self._command = command
        self._locks: dict[str, threading.RLock] = {}

    def login(self, user: str) -> str | None:
        """The login as which a person is signed in."""
        signed_in = self._read(user)
        if signed_in is None:
            return None
        return signed_in[0]

    def client(self, user: str) -> PersonalClient:
        """A client that acts as this person. Raises NotSignedIn, as its requests may."""
        _, tokens = self._require(user)
        return PersonalClient(self.flow.api_url, tokens.access, partial(self._renew, user))

    def lock(self, user: str) -> threading.RLock:
        """What to hold while changing a person's sign-in. It is taken before any transaction."""
        return self._locks.setdefault(user, threading.RLock())

    @contextmanager
    def lock_if_free(self, user: str) -> Iterator[bool]:
        """Hold it if that takes no waiting, and say so. For jobs that serve everyone in turn."""
        lock = self.lock(user)
        is_held = lock.acquire(blocking=False)
        try:
            yield is_held
        finally:
            if is_held:
                lock.release()

    def keep(self, user: str, login: str, tokens: Tokens) -> None:
        """Store a person's tokens. The caller holds their lock."""
        signins.save(self._store, user, login, seal(self.secret, user, tokens))

    def erase(self, user: str) -> Tokens | None:
        """Forget a person's sign-in, finished or not. Gives the tokens, so they can be revoked."""
        with self.lock(user), self._store.transaction():
            signed_in = self._read(user)
            signins.remove(self._store, user)
            signins.remove_code(self._store, user)
        if signed_in is None:
            return None
        return signed_in[1]

    def _read(self, user: str) -> tuple[str, Tokens] | None:
        stored = signins.get(self._store, user)
        if stored is None:
            return None
        login, sealed = stored
        if tokens := unseal(self.secret, user, Tokens, sealed):
            return login, tokens
        return None

    def _require(self, user: str) -> tuple[str, Tokens]:
        signed_in = self._read(user)
        if signed_in is None:
            raise NotSignedIn(f"Sign in to GitHub first: {self._command} signin")
        return signed_in

    def _renew(self, user: str, rejected: str) -> str:
        """The token to use in place of a rejected one. It is stored before it is used."""
        with self.lock(user):
            login, tokens = self._require(user)
            if tokens.access != rejected:  # another request has just renewed it
                return tokens.access
            if not tokens.refresh:
                raise self._ended(user)
            try:
                renewed = self.flow.renew(tokens)
            except Denied:
                raise self._ended(user) from None
            self.keep(user, login, renewed)
            return renewed.access

    def _ended(self, user: str) -> NotSignedIn:
        signins.remove(self._store, user)
        return NotSignedIn(f"GitHub has ended your sign-in. Sign in again: {self._command} signin")
