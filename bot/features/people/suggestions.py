"""Offers a link to people whose commits carry the address of their Slack profile."""

import logging

from bot.core import Bot
from bot.outbox.notices import tell_once
from bot.render.document import Button, Page, bold, line, page
from bot.store import people
from config.errors import Problem

LOOKUPS_AT_ONCE = 10

log = logging.getLogger(__name__)


def suggest_links(bot: Bot) -> None:
    """Look up a few unchecked addresses, and send each unlinked person one DM."""
    unchecked = people.unchecked_emails(bot.store, LOOKUPS_AT_ONCE)
    if not unchecked:
        return
    links = people.links(bot.store)
    linked_users = {user for user, _, _ in links}
    linked_logins = {login for _, login, _ in links}
    try:
        for login, email in unchecked:
            if login not in linked_logins and "@" in email:
                with bot.slack.patience(0):  # the next poll goes on from here
                    _suggest(bot, login, email, linked_users)
            people.mark_email_checked(bot.store, login)
    except Problem as problem:
        log.debug("Suggestions wait: %s", problem)


def _suggest(bot: Bot, login: str, email: str, linked_users: set[str]) -> None:
    user = bot.slack.find_person(email)
    if user and user not in linked_users and bot.slack.member(user).is_full:
        tell_once(bot.store, "suggested", user, [user], _offer(login))


def _offer(login: str) -> Page:
    return page(
        line("Are you ", bold(login), " on GitHub? Its commits carry your address."),
        line("Link it to hear when a review is asked of you. I will not ask again."),
        buttons=[Button(f"Link {login}", "link", login)],
    )
