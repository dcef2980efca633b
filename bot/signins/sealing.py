"""Encrypts what belongs to a person, under a key made of PULLBRIEF_SECRET and their id."""

from base64 import urlsafe_b64encode
from typing import TypeVar

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from bot.model.signins import Code, Tokens
from bot.store.encoding import dump, load

Secret = TypeVar("Secret", Code, Tokens)


def seal(secret: str, user: str, value: Code | Tokens) -> bytes:
    """A value that only this secret opens, and only for this person."""
    return _cipher(secret, user).encrypt(dump(value).encode())


def unseal(secret: str, user: str, kind: type[Secret], sealed: bytes) -> Secret | None:
    """The value again; None if it was sealed with another secret."""
    try:
        return load(kind, _cipher(secret, user).decrypt(sealed).decode())
    except InvalidToken:
        return None


def _cipher(secret: str, user: str) -> Fernet:
    deriving = HKDF(SHA256(), length=32, salt=None, info=f"pullbrief sign-in {user}".encode())
    return Fernet(urlsafe_b64encode(deriving.derive(secret.encode())))
