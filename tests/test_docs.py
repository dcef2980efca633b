import re
from dataclasses import fields
from pathlib import Path

import pytest
from typer.main import get_command

from bot.model.alerts import REASONS
from config.environment import Environment
from config.manifest import SCOPES
from config.selection import FILTER_KINDS, LIVE_KINDS
from config.settings import ProseSettings, Settings, SubscriptionSettings
from handlers.slack.commands import COMMANDS
from handlers.terminal.main import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TERMINAL = get_command(app).commands
OPTIONS = {o for c in TERMINAL.values() for p in c.params for o in p.opts if o.startswith("--")}
KEYS = [
    key for table in (Settings, SubscriptionSettings, ProseSettings) for key in table.model_fields
]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("terminal", [f"pullbrief {name}" for name in TERMINAL]),
        ("terminal", sorted(OPTIONS)),
        ("slack", [f"/pr {name}" for name in COMMANDS]),
        ("slack", [*REASONS, *LIVE_KINDS, *FILTER_KINDS]),
        ("config", KEYS),
        ("config", [each.name.upper() for each in fields(Environment)]),
        ("setup", list(SCOPES)),
    ],
)
def test_every_command_and_key_is_documented(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    assert [name for name in names if not re.search(rf"`[\[+±-]*{re.escape(name)}\b", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_guarantee_names_a_test_that_exists():
    named = re.findall(r"(tests/\S+\.py)::(\w+)", (ROOT / "docs/guarantees.md").read_text("utf-8"))
    assert len(named) > 20
    assert [(f, t) for f, t in named if f"def {t}(" not in (ROOT / f).read_text("utf-8")] == []
