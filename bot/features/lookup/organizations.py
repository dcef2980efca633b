"""Discussions whose address names an organisation, and not the repository that holds them."""

from dataclasses import replace

from bot.core import Bot
from bot.model.audiences import Audience
from bot.privacy import visible_threads
from bot.refs import Ref
from bot.store import threads
from config.errors import Mistake

_ORGANIZATIONS = "orgs"
"""What stands in the owner's place. GitHub lets no account have that name."""


def in_its_repository(bot: Bot, ref: Ref, audience: Audience) -> Ref:
    """The reference with the repository that `orgs/NAME/discussions/N` stands for.

    GitHub's API does not say which that is, so the stored thread with that address does.
    """
    if ref.owner != _ORGANIZATIONS:
        return ref
    stored = threads.at_path(bot.store, ref.number, f"/{ref.repo}/discussions/{ref.number}")
    for item in visible_threads(bot, stored, audience):
        return replace(ref, owner=item.repo.owner.lower(), name=item.repo.short_name.lower())
    raise Mistake(
        f"That address does not say which repository of {ref.name} holds the discussion. "
        f"Write {ref.name}/REPOSITORY#{ref.number}."
    )
