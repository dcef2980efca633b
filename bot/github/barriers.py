"""An organization's rules that shut a token out, and that no permission cures."""

import re

from bot.github.tasks import Json, dig

_SAML = (
    "The organization requires SAML single sign-on. Authorize the token for it, "
    "with Configure SSO in GitHub's list of your tokens."
)
_ADVICE = {
    r"SAML (?:enforcement|SSO)": _SAML,
    r"IP allow list": (
        "The organization's IP allow list shuts out this machine. "
        "Have an owner add the address that Pullbrief connects from."
    ),
    r"token's lifetime is greater than (\d+ days?)": (
        r"The organization limits a token's lifetime to \1. Make one that expires within that."
    ),
    r"forbids access via a personal access token \(classic\)\.": (
        "The organization forbids classic tokens. Use a fine-grained token or a GitHub App."
    ),
}
"""By GitHub's words. Those are not passed on: they hold addresses, and problems reach channels."""


def barrier(complaint: Json) -> str | None:
    """The rule behind a GraphQL error or a refusal's body, and what to do; None if it is none."""
    if dig(complaint, "extensions.saml_failure"):
        return _SAML
    for words, advice in _ADVICE.items():
        if found := re.search(words, str(complaint.get("message"))):
            return found.expand(advice)
    return None
