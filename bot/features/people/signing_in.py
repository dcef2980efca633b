"""Signing in to GitHub, and out again. A code that waits is stored, so a restart loses none."""

import logging
from dataclasses import replace
from uuid import uuid4

from bot.clock import local_now
from bot.core import Bot
from bot.github.batches import run_one
from bot.github.client import Unavailable
from bot.github.device_flow import EXPIRED, Denied, Pending
from bot.github.personal import PersonalClient, own_login
from bot.model.signins import Code, Tokens
from bot.outbox.prepared import queue_pages
from bot.render import signins as pages
from bot.render.document import Page
from bot.signins.sealing import seal, unseal
from bot.store import people, signins
from bot.times import MINUTE, LocalTime
from config.errors import Problem

LONGEST_INTERVAL = 2 * MINUTE
TIME_TO_TYPE = 10 * MINUTE

log = logging.getLogger(__name__)


def begin(bot: Bot, user: str) -> Code:
    """A code for a person to type on GitHub. A second click gets the same, so either one works."""
    with bot.keyring.lock(user):
        code = _waiting_code(bot, user)
        if code is None or code.expires_at - local_now() < TIME_TO_TYPE:
            code = bot.keyring.flow.begin()
            _wait_for(bot, user, code)
    return code


def finish_due(bot: Bot) -> bool:
    """Ask GitHub about the codes that are due. True if any was, so a DM may be waiting."""
    due = signins.due_codes(bot.store, local_now(), LONGEST_INTERVAL)
    for user in due:
        with bot.keyring.lock_if_free(user) as is_held:
            if is_held:
                _try_to_finish(bot, user)
    return bool(due)


def sign_out(bot: Bot, user: str) -> bool:
    """Erase a person's tokens. False if GitHub could not be made to revoke them too."""
    tokens = bot.keyring.erase(user)
    bot.roles.forget(user)
    if tokens is None:
        return True
    log.info("%s is signed out.", user)
    return _revoke(bot, user, tokens)


def sign_out_departed(bot: Bot) -> None:
    """Sign out those whose Slack account is deactivated or gone."""
    for user in signins.users(bot.store):
        member = bot.slack.find_member(user)
        if member is None or not member.is_active:
            sign_out(bot, user)


def _revoke(bot: Bot, user: str, tokens: Tokens) -> bool:
    try:
        bot.keyring.flow.revoke(tokens)
    except Problem as problem:
        log.warning("GitHub has not revoked the erased token of %s. %s", user, problem)
        return False
    return True


def _waiting_code(bot: Bot, user: str) -> Code | None:
    sealed = signins.code(bot.store, user)
    if sealed is None:
        return None
    return unseal(bot.keyring.secret, user, Code, sealed)


def _try_to_finish(bot: Bot, user: str) -> None:
    code = _waiting_code(bot, user)
    if code is None:
        signins.remove_code(bot.store, user)
        return
    try:
        tokens = bot.keyring.flow.redeem(code)
    except Pending as pending:
        _go_on_waiting(bot, user, replace(code, interval=pending.interval))
    except Unavailable:
        _go_on_waiting(bot, user, code)
    except Denied as why:
        _give_up(bot, user, str(why))
    else:
        _finish(bot, user, tokens)


def _go_on_waiting(bot: Bot, user: str, code: Code) -> None:
    if local_now() > code.expires_at:
        _give_up(bot, user, EXPIRED)
    else:
        _wait_for(bot, user, code)


def _wait_for(bot: Bot, user: str, code: Code) -> None:
    ask_at = LocalTime(local_now() + code.interval + 1)  # the clock counts whole seconds
    signins.save_code(bot.store, user, seal(bot.keyring.secret, user, code), ask_at)


def _finish(bot: Bot, user: str, tokens: Tokens) -> None:
    """Whoever typed the code has signed in, so GitHub is asked who that was."""
    client = PersonalClient(bot.keyring.flow.api_url, tokens.access, renew=lambda same: same)
    try:
        login = run_one(client, own_login())
    except Problem as problem:
        _revoke(bot, user, tokens)
        _give_up(bot, user, str(problem))
        return
    if bot.keyring.login(user) not in (None, login):
        sign_out(bot, user)  # no later signout could revoke the other login's token
    _keep(bot, user, login, tokens)


def _keep(bot: Bot, user: str, login: str, tokens: Tokens) -> None:
    with bot.store.transaction():
        signins.remove_code(bot.store, user)
        bot.keyring.keep(user, login, tokens)
        for displaced in people.verify(bot.store, user, login):
            _tell(bot, displaced, pages.displaced(login, bot.settings.command))
        _tell(bot, user, pages.signed_in(login, bot.settings.command))
    bot.roles.forget(user)
    log.info("%s has signed in as %s.", user, login)


def _give_up(bot: Bot, user: str, why: str) -> None:
    with bot.store.transaction():
        signins.remove_code(bot.store, user)
        _tell(bot, user, pages.not_signed_in(why))


def _tell(bot: Bot, user: str, page: Page) -> None:
    queue_pages(bot.store, f"signin:{uuid4()}", user, [page])
