"""The ticket of an outside tracker that a pull request works on."""

import re
from collections.abc import Collection

from bot.model.threads import Thread

_KEY = re.compile(
    r"(?<![^\W_])(?P<project>[A-Za-z][A-Za-z0-9]{1,19})-(?P<number>\d{1,9})(?![^\W_]|[.-]\d)"
)
_LOOKALIKES = frozenset(
    {
        "AES", "ARM", "BIP", "BSD", "CRC", "CVE", "CWE", "ECMA", "EIP", "ERC", "ES", "FIPS", "GHSA",
        "GPL", "GPT", "HTTP", "IEEE", "ISO", "LGPL", "PEP", "PKCS", "RC", "RFC", "RSA", "SHA",
        "TLS", "UCS", "UTC", "UTF", "X86",
    }
)  # fmt: skip
"""Standards and the like, whose names have a ticket key's form."""


def ticket_of(thread: Thread, projects: Collection[str]) -> str:
    """The first key in its title or else its branch, such as "API-324". Empty if it has none.

    The key of one of these projects counts in any case, and another only in capitals.
    """
    found = [*_KEY.finditer(thread.title), *_KEY.finditer(thread.head)]
    configured = [key for key in found if key["project"].upper() in projects]
    likely = [key for key in found if _is_likely(key["project"])]
    return next((key[0].upper() for key in configured + likely), "")


def _is_likely(project: str) -> bool:
    return project.isupper() and project not in _LOOKALIKES
