"""A GitHub App's two IDs, which stand side by side on its page and are often confused.

No error repeats what was typed, which may be a secret.
"""

import re

from config.errors import Mistake
from config.typed import bare

_APP_ID = re.compile("[0-9]{1,20}")
_CLIENT_ID = re.compile(r"Iv[0-9][.\w]{1,40}", re.ASCII)
_CLIENT_SECRET = re.compile("[0-9a-f]{40}")
_LABEL = re.compile(r"^(?:app|client) id:? ?", re.IGNORECASE)


def app_id(text: str) -> str:
    """An App ID, also if it was copied with its label."""
    typed = _LABEL.sub("", bare(text))
    if _CLIENT_ID.fullmatch(typed):
        raise Mistake("That is the Client ID. The App ID is the number above it.")
    if not _APP_ID.fullmatch(typed):
        raise Mistake("That is no App ID. It is a number, at the top of the App's page.")
    return typed


def client_id(text: str) -> str:
    """A Client ID, likewise. Its form is GitHub's to change, so only known slips are refused."""
    typed = _LABEL.sub("", bare(text))
    where = "The Client ID begins with Iv, and is at the top of the App's page."
    if _APP_ID.fullmatch(typed):
        raise Mistake(f"GITHUB_APP_CLIENT_ID cannot be the App ID. {where}")
    if _CLIENT_SECRET.fullmatch(typed):
        raise Mistake(f"GITHUB_APP_CLIENT_ID cannot be a client secret; none is needed. {where}")
    if not re.fullmatch(r"[.\w]{1,39}", typed, re.ASCII):
        raise Mistake(f"GITHUB_APP_CLIENT_ID is not a Client ID. {where}")
    return typed
