"""Single things from GitHub, for someone who is waiting."""

from collections.abc import Sequence

from bot.core import Bot
from bot.github.access import NotInstalled
from bot.github.batches import run_one
from bot.github.client import Client
from bot.github.fetch import fetch
from bot.github.finding import find_repo, find_thread
from bot.github.probe import list_owned
from bot.github.replies import Forbidden
from bot.github.tasks import together
from bot.model.audiences import Audience
from bot.model.syncing import OVERLAP, Sighting
from bot.model.threads import Repo, Thread
from bot.privacy import may_see
from bot.store import removal, repos, saving, threads
from config.names import by_owner, owner_in


def fetch_numbered(bot: Bot, names: Sequence[str], number: int, audience: Audience) -> list[str]:
    """Store the threads of this number that the audience may see; give their repositories' ids."""
    found = []
    for owner, own in by_owner(names).items():
        try:
            client = bot.github.client(owner)
            tasks = [find_thread(name, number) for name in own]
            answers = run_one(client, together(*tasks))
        except (NotInstalled, Forbidden):
            continue  # saying more would tell that a private repository exists
        for name, (repo, sighting) in zip(own, answers, strict=True):
            _note_visibility(bot, name, repo)
            if repo and sighting is None:
                sighting = _stored_sighting(bot, repo, number)
            if repo and sighting and may_see(bot, repo, audience):
                with bot.store.transaction():
                    repos.save(bot.store, repo, asked_as=name)
                _fetch_thread(bot, client, sighting)
                found.append(repo.id)
    return found


def fetch_again(bot: Bot, repo: Repo, thread: Thread) -> None:
    """Bring a stored thread up to date."""
    sighting = Sighting(thread.id, thread.kind, thread.updated_at)
    _fetch_thread(bot, bot.github.client(repo.owner), sighting)


def fetch_repo(bot: Bot, name: str) -> Repo | None:
    """The repository of this name, if the token can see one."""
    owner = owner_in(name)
    try:
        repo = run_one(bot.github.client(owner), find_repo(name))
    except (NotInstalled, Forbidden):
        return None
    _note_visibility(bot, name, repo)
    return repo


def fetch_owned(bot: Bot, owner: str) -> list[Repo] | None:
    """What `owner/*` stands for; None if the token can see no such user or organization."""
    try:
        return run_one(bot.github.client(owner), list_owned(owner))
    except (NotInstalled, Forbidden):
        return None


def _stored_sighting(bot: Bot, repo: Repo, number: int) -> Sighting | None:
    """The stored thread of a number that GitHub does not know. Its id tells whether it is gone."""
    for item in threads.numbered(bot.store, [repo.id], number):
        if bot.now() - item.thread.created_at > OVERLAP:  # else a replica may only be lagging
            return Sighting(item.thread.id, item.thread.kind, item.thread.updated_at)
    return None


def _note_visibility(bot: Bot, name: str, repo: Repo | None) -> None:
    with bot.store.transaction():
        if repo is None:
            repos.hide(bot.store, name)
        elif repos.get(bot.store, repo.id):
            repos.save(bot.store, repo, asked_as=name)


def _fetch_thread(bot: Bot, client: Client, sighting: Sighting) -> None:
    known = threads.known(bot.store, sighting.id)
    snapshot = run_one(client, fetch(sighting.id, sighting.kind, known, client.meter))
    if snapshot is None:
        removal.remove_deleted(bot.store, sighting.id)
    else:
        saving.save_snapshot(bot.store, snapshot)
