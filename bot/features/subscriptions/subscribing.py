"""Changing a channel's subscriptions from Slack."""

from dataclasses import replace

from bot.clock import local_now
from bot.core import Bot
from bot.features.lookup.fetching import fetch_owned, fetch_repo
from bot.features.subscriptions.editing import asks_for_a_part, extended, reduced
from bot.features.subscriptions.wording import Wording
from bot.model.audiences import Channel
from bot.model.subscriptions import NEVER, Pause, Subscription
from bot.model.threads import Repo
from bot.privacy import is_restricted, lacks_external, may_read, may_see, may_write
from bot.store import bookmarks, outbox, repos, subscriptions
from config import names
from config.errors import Mistake, Problem
from config.schedule import DEFAULT, OFF


def subscribe(bot: Bot, user: str, channel: str, wording: Wording) -> list[Subscription]:
    """Make subscriptions, or add to those that exist. Nothing is saved unless all can be."""
    _require_full_member(bot, user)
    if wording.external and not bot.is_admin(user):
        raise Problem("Only an admin can open a subscription to other organisations.")
    is_member = _require_channel(bot, channel)
    made = [_subscription(bot, user, channel, pattern, wording) for pattern in wording.patterns]
    if not is_member:
        bot.slack.join(channel)  # the sender would not, had the bot once been removed
    with bot.store.transaction():
        for each in made:
            subscriptions.save(bot.store, each)
        outbox.hurry(bot.store, channel)
    return made


def unsubscribe(bot: Bot, user: str, channel: str, wording: Wording) -> list[Subscription]:
    """End subscriptions; or, with further words, take those out and give what remains."""
    _require_full_member(bot, user)
    found = [_require_existing(bot, channel, pattern) for pattern in wording.patterns]
    for each in found:
        _require_right_to_change(bot, user, each)
    if not asks_for_a_part(wording):
        subscriptions.remove(bot.store, found)
        return []
    remaining = [reduced(each, wording) for each in found]
    with bot.store.transaction():
        for each in remaining:
            subscriptions.save(bot.store, each)
        bookmarks.drop_unused(bot.store)
    return remaining


def pause_of(bot: Bot, subscription: Subscription) -> Pause | None:
    """Why a subscription may not bring all its repositories into its channel, if that is so."""
    if subscription.trusted and not lacks_external(bot, subscription):
        return None
    covered = subscriptions.repos_of(bot.store, [subscription])
    if not subscription.trusted and any(repo.private for repo in covered):
        return "private"
    has_restricted = any(is_restricted(bot, repo) for repo in covered)
    if has_restricted and lacks_external(bot, subscription):
        return "shared"
    return None


def _require_full_member(bot: Bot, user: str) -> None:
    if not bot.slack.member(user).is_full:
        raise Problem("Guests and people from other organisations cannot change subscriptions.")


def _require_channel(bot: Bot, channel: str) -> bool:
    """Refuse a place that the bot cannot post in. True if it is a member already."""
    if channel.startswith(("D", "U", "W")):
        command = bot.settings.command
        raise Mistake(
            f"Subscriptions belong to channels, so type that in one. {command} link LOGIN brings "
            "what is yours here."
        )
    bot.slack.forget_channel(channel)  # whether it is shared must be known as it is now
    place = bot.slack.channel(channel)
    if place is None:
        raise Problem("I cannot post here. In a private channel, type /invite @Pullbrief first.")
    return bool(place.get("is_member"))


def _require_right_to_change(bot: Bot, user: str, subscription: Subscription) -> None:
    """Refuse a subscription to someone who could not have made it."""
    if bot.is_admin(user):
        return
    covered = subscriptions.repos_of(bot.store, [subscription])
    private = [repo for repo in covered if repo.private and subscription.trusted]
    if subscription.external or not all(may_write(bot, repo, user) for repo in private):
        raise Problem(f"Only an admin can change the subscription to {subscription.pattern}.")


def _require_existing(bot: Bot, channel: str, pattern: str) -> Subscription:
    existing = _existing(bot, channel, pattern)
    if existing is None:
        listing = f"{bot.settings.command} list"
        raise Mistake(f"This channel is not subscribed to {pattern}. {listing} shows what it has.")
    return existing


def _existing(
    bot: Bot, channel: str, pattern: str, *, only_adds: bool = False
) -> Subscription | None:
    """The channel's subscription to a pattern, if one was made in Slack.

    A command that `only_adds` relays may stand beside the config's, unless that has a digest,
    which its `digest:off` would seem to end, or filters, which it would get round.
    """
    same = [
        each for each in subscriptions.of_channel(bot.store, channel) if _means(bot, each, pattern)
    ]
    for each in same:
        if not each.is_configured:
            return each
    if any("digest" in each.schedules or each.filters or not only_adds for each in same):
        raise Mistake(
            f"This channel's subscription to {pattern} is in pullbrief.toml. Change it there."
        )
    return None


def _means(bot: Bot, subscription: Subscription, pattern: str) -> bool:
    """Whether a pattern is a subscription's, or another name that its repository has had."""
    if subscription.pattern == pattern:
        return True
    repo = repos.named(bot.store, pattern)
    if repo is None or repo != repos.named(bot.store, subscription.pattern):
        return False
    return may_see(bot, repo, Channel(subscription.channel))


def _subscription(
    bot: Bot, user: str, channel: str, pattern: str, wording: Wording
) -> Subscription:
    """A subscription as a command would leave it, if GitHub and the rules allow that."""
    zone = str(bot.zone_of(user))
    if existing := _existing(bot, channel, pattern, only_adds=_only_adds(wording)):
        _require_right_to_change(bot, user, existing)
        base = existing.counting_from(local_now())
    else:
        new = Subscription(channel, pattern, DEFAULT, zone, began=bot.now())
        base = replace(new.counting_from(local_now()), handled=NEVER)  # a first digest is due
    made = replace(extended(base, wording, zone), made_by=user)
    if owner := names.wildcard_owner(pattern):
        sample = _require_public_repo(bot, owner)
    else:
        sample = _require_repo(bot, user, channel, pattern)
        made = _with_trust(bot, user, made, sample)
    if is_restricted(bot, sample) and lacks_external(bot, made):
        raise Mistake(
            f"This channel is shared with another organisation, and {pattern} is not open to the "
            "world. To let them see it, an admin adds the word external."
        )
    return made


def _with_trust(bot: Bot, user: str, made: Subscription, repo: Repo) -> Subscription:
    """Trust is one person's word for the whole of it, so it ends when someone else changes it."""
    if bot.is_admin(user):
        return replace(made, trusted=True, trusted_only_for="")
    return replace(made, trusted=repo.private, trusted_only_for=repo.id)


def _only_adds(wording: Wording) -> bool:
    """Whether it names nothing but `digest:off` and things to relay."""
    plain = Wording(wording.patterns, wording.live, schedules={"digest": OFF})
    return bool(wording.live) and wording == plain


def _require_public_repo(bot: Bot, owner: str) -> Repo:
    """One of the repositories that `owner/*` stands for when it is typed in Slack."""
    owned = fetch_owned(bot, owner)
    if owned is None:
        raise Mistake(f"I found no owner {owner} on GitHub. Check the spelling.")
    for repo in owned:
        if not repo.private:
            return repo
    raise Mistake(
        f"{owner}/* matches nothing, so nothing was subscribed: here it takes in public "
        "repositories only. An admin can name private ones, or put it in pullbrief.toml."
    )


def _require_repo(bot: Bot, user: str, channel: str, name: str) -> Repo:
    """The repository of this name. It is private only if the person may subscribe such a one."""
    repo = fetch_repo(bot, name)
    is_admin = bot.is_admin(user)
    if repo is None:
        raise _no_such_repo(bot, name, is_admin)
    if repo.private and not is_admin and not may_write(bot, repo, user):
        if may_see(bot, repo, Channel(channel)) or may_read(bot, repo, user):
            raise Problem(f"{name} is private, so {_who_may_subscribe(bot)} must subscribe it.")
        raise _no_such_repo(bot, name, is_admin)
    with bot.store.transaction():
        repos.save(bot.store, repo, asked_as=name)
    return repo


def _who_may_subscribe(bot: Bot) -> str:
    if bot.environment.can_sign_in:
        return "an admin, or someone who has signed in with write access,"
    return "an admin"


def _no_such_repo(bot: Bot, pattern: str, is_admin: bool) -> Mistake:
    remedy = f"{_who_may_subscribe(bot)} must subscribe it"
    if is_admin:
        remedy = "the GitHub token must be able to read it"
    return Mistake(
        f"I found no repository {pattern}. Check the spelling. If it is private, {remedy}."
    )
