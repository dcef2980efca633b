"""Stored readings and summaries follow the code and the config that made them."""

from bot.store.database import Store, dump
from bot.summary.shapes import VERSION, Policy

STEP = 200


def keep_current(store: Store, policy: Policy) -> None:
    made_with = f"{sorted(policy.bots)} {sorted(policy.not_bots)} {policy.approvals}"
    reread = store.note("reading") != str(VERSION)
    if reread or store.note("policy") != made_with:
        _redo(store, policy, reread)
        store.set_note("reading", VERSION)
        store.set_note("policy", made_with)


def _redo(store: Store, policy: Policy, reread: bool) -> None:
    from bot.store import events, saving, threads  # Markdown is slow to import, and seldom needed

    ids = store.column("SELECT id FROM threads UNION ALL SELECT id FROM repos")
    for start in range(0, len(ids), STEP):
        with store.transaction():
            for id in ids[start : start + STEP]:
                for event in events.of_thread(store, id, texts=True) if reread else ():
                    store.run(
                        "UPDATE events SET reading = ? WHERE thread_id = ? AND id = ?",
                        *(dump(saving.with_reading(event).reading), id, event.id),
                    )
                if known := threads.known(store, id, with_events=False):
                    saving.write_thread(store, known.thread, policy, known.fetched_at)
