"""The times in which default branches were red."""

from bot.model.spells import Spell
from bot.store.database import Store
from bot.store.encoding import dump, load

MOST_ENDED = 20


def get(store: Store, spell_id: str) -> Spell | None:
    """One spell."""
    return next(iter(_select(store, "id = ?", spell_id)), None)


def latest(store: Store, repo_id: str) -> list[Spell]:
    """A repository's spells that last, and the few that ended last, oldest first."""
    lasting = _select(store, "repo_id = ? AND ended_at IS NULL", repo_id)
    last_ended = f"repo_id = ? AND ended_at ORDER BY ended_at DESC LIMIT {MOST_ENDED}"
    return sorted(lasting + _select(store, last_ended, repo_id), key=lambda each: each.since)


def save(store: Store, repo_id: str, spell: Spell) -> None:
    """Add or change a spell."""
    row = {"id": spell.id, "repo_id": repo_id, "ended_at": spell.ended_at, "spell": dump(spell)}
    store.insert("spells", row, "replace")


def _select(store: Store, where: str, *values: object) -> list[Spell]:
    texts = store.column(f"SELECT spell FROM spells WHERE {where}", *values)
    return [load(Spell, text) for text in texts]
