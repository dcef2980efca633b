"""What people turned off under the first release stays off, now that there are more kinds."""

import json

import pytest

from bot.model.alerts import REASONS
from bot.store import people
from bot.store.database import Store
from tests.store import test_format_1
from tests.store.test_format_1 import in_format_1

path = test_format_1.path
FIRST_KINDS = "review mention assigned reply push verdict comment closed ready failing"


@pytest.mark.parametrize(
    ("stored", "meant"),
    [("review push", {"review", "team", "push"}), ("push", {"push"}), (FIRST_KINDS, set(REASONS))],
)
def test_what_was_turned_off_keeps_its_meaning(path, stored, meant):
    chosen = json.dumps({"off": stored.split()})
    in_format_1(path, f"INSERT INTO preferences VALUES ('U1', '{chosen}')")

    assert set(people.preferences(Store(path), "U1").off) == meant
