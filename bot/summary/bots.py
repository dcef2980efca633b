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
    r"(?:^|[-_])(?:bot|robot|ci|automation|buildbot|autobuild|highfive)\d*(?:$|[-_])|^jenkins$"
)
_AGENT = re.compile(
    r"""^(?:copilot|devin|cursor|claude|codex|chatgpt|openai|jules|google-labs-jules|gemini|sweep
    |openhands|codegen|amazon-q|kiro|factory-droid|tembo|seer|junie|jetbrains-junie|augment
    |charliecreates|ellipsis|mentat|opencode|open-swe|roomote|blocksorg|lovable|v0|coderabbit)
    | (?:^|[-_])(?:ai|swe|llm|coder)(?:$|[-_]) | agent""",
    re.X,
)
_COPILOT = {"copilot-swe-agent": "copilot"}
"""GitHub gives its own agent either name."""


def is_agent(login: str, policy: Policy) -> bool:
    """Whether an account is a program that writes code for a person."""
    return is_bot(login, policy) and bool(_AGENT.search(_bare(login)))


def same_account(login: str, other: str) -> bool:
    """Whether two logins are one account's. A commit gives an app's without `[bot]`."""
    return _bare(login) == _bare(other)


def is_bot(login: str, policy: Policy) -> bool:
    """Whether an account is a program. The config's lists overrule what its login suggests."""
    name = login.lower().removesuffix("[bot]")
    if name in policy.not_bots or f"{name}[bot]" in policy.not_bots:
        return False
    return _looks_like_a_bot(login) or name in policy.bots or f"{name}[bot]" in policy.bots


def _bare(login: str) -> str:
    name = login.lower().removesuffix("[bot]")
    return _COPILOT.get(name, name)


@lru_cache(maxsize=8192)
def _looks_like_a_bot(login: str) -> bool:
    name = login.lower()
    if name.endswith("[bot]") or login.endswith("Bot"):
        return True
    if name.endswith("bot") and not name.endswith(_SURNAMES):
        return True
    return name in _SERVICES or bool(_PROGRAM_WORD.search(name))
