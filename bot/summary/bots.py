"""Which accounts are programs. Most have no `[bot]` in their login."""

import re
from functools import lru_cache

from bot.model.summaries import Policy

# Services that many projects use under a plain account.
_SERVICES = frozenset(
    {
        "allcontributors", "amplabjenkins", "appveyorbot", "asfgit", "azure-pipelines", "bors",
        "changeset-bot", "claassistant", "codacy-production", "codeclimate", "codecov",
        "codecov-commenter", "codecov-io", "codefactor-io", "coderabbitai", "copilot",
        "copilot-pull-request-reviewer", "coveralls", "dependabot", "dependabot-preview",
        "elasticmachine", "github-actions", "greenkeeper", "homu", "houndci", "lgtm-com",
        "mergify", "netlify", "pep8speaks", "renovate", "sonarcloud", "sonarqubecloud", "vercel",
    }
)  # fmt: skip
_SURNAMES = ("abbot", "talbot", "cabot", "chabot", "sabot", "barbot", "ribot", "thibot", "lebot")
_PROGRAM_WORD = re.compile(
    r"(?:^|[-_])(?:bot|robot|ci|automation|buildbot|autobuild)\d*(?:$|[-_])|^jenkins$"
)


def is_bot(login: str, policy: Policy) -> bool:
    """Whether an account is a program. The config's lists overrule what its login suggests."""
    name = login.lower().removesuffix("[bot]")
    if name in policy.not_bots or f"{name}[bot]" in policy.not_bots:
        return False
    return _looks_like_a_bot(login) or name in policy.bots or f"{name}[bot]" in policy.bots


@lru_cache(maxsize=8192)
def _looks_like_a_bot(login: str) -> bool:
    name = login.lower()
    if name.endswith("[bot]") or login.endswith("Bot"):
        return True
    if name.endswith("bot") and not name.endswith(_SURNAMES):
        return True
    return name in _SERVICES or bool(_PROGRAM_WORD.search(name))
