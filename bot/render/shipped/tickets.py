"""The ticket of an outside tracker that a pull request works on."""

import re
from collections.abc import Collection

from bot.model.threads import Thread

_KEY = re.compile(
    r"(?<![^\W_])(?P<project>[A-Za-z][A-Za-z0-9]{1,19})-(?P<number>\d{1,9})(?![^\W_]|[.-]\d)"
)
_LOOKALIKES = frozenset(
    {
        "AES", "AGPL", "ARM", "AVX", "BIP", "BLAKE", "BSD", "COVID", "CRC", "CVE", "CWE", "ECDSA",
        "ECMA", "EIP", "ERC", "ES", "FIPS", "FY", "GCC", "GH", "GHSA", "GPL", "GPT", "H1", "H2",
        "HTTP", "IEEE", "IPV", "ISO", "LGPL", "LLVM", "MD", "MPEG", "MPL", "OAUTH", "PCI", "PEP",
        "PKCS", "PR", "Q1", "Q2", "Q3", "Q4", "RC", "RFC", "RSA", "SHA", "SOC", "TLS", "UCS", "USB",
        "UTC", "UTF", "WCAG", "WPA", "X86",
    }
)  # fmt: skip
"""Standards and the like, whose names have a ticket key's form."""
_START_OF_A_NAME = re.compile(r"[A-Z]-$")
"""As in EU-WEST-1."""
_AMID_A_SENTENCE = re.compile(r"\w $")


def ticket_of(thread: Thread, projects: Collection[str]) -> str:
    """The first key in its title or else its branch, such as "API-324". Empty if it has none.

    The key of one of these projects counts in any case, and another only in capitals.
    """
    found = [*_KEY.finditer(thread.title), *_KEY.finditer(thread.head)]
    configured = [key for key in found if key["project"].upper() in projects]
    likely = [key for key in found if _is_likely(key)]
    return next((key[0].upper() for key in configured + likely), "")


def _is_likely(key: re.Match[str]) -> bool:
    """Trackers do not pad their numbers. One digit amid a sentence is rather part of a name."""
    project, number = key["project"], key["number"]
    before = key.string[: key.start()]
    if not project.isupper() or project in _LOOKALIKES or number.startswith("0"):
        return False
    if _START_OF_A_NAME.search(before):
        return False
    return len(number) > 1 or not _AMID_A_SENTENCE.search(before)
