"""An unknown tool is recognised by the line that it repeats."""

from bot.render.comments import reply_page
from bot.store import events, removal, saving_events, threads

STOCK = "Snapshot {0} of this branch lives at [build {0}](https://tool.example/{0})"
REMARK = "The lock is taken twice on this path."


def said(mirror, pull):
    stored = events.of_thread(mirror.store, pull.id, texts=True)
    return [event for event in stored if event.kind == "comment"]


def pulls_with(repo, body, count):
    pulls = [repo.pull() for _ in range(count)]
    for number, pull in enumerate(pulls):
        pull.comment(body=body.format(number))
    return pulls


def test_a_line_in_three_threads_is_a_tools_in_the_earlier_ones_too(github, mirror):
    repo = github.repo()
    first, _ = pulls_with(repo, STOCK, 2)
    mirror.sync()
    assert threads.get(mirror.store, first.id).summary.comments == 1
    (third,) = pulls_with(repo, f"{REMARK}\n\n{STOCK}", 1)
    mirror.sync()
    assert threads.get(mirror.store, first.id).summary.comments == 0
    page = reply_page(threads.get(mirror.store, third.id), said(mirror, third)[-1], [])
    assert [line.text for line in page.lines[1:]] == [REMARK]


def test_a_saved_reply_stays_a_remark(github, mirror):
    pulls = pulls_with(
        github.repo(), "Please sign your commits, as [this](https://a.example) says", 4
    )
    mirror.sync()
    assert not any(said(mirror, pull)[-1].reading.by_tool for pull in pulls)


def test_rereading_finds_the_lines_and_removal_forgets_them(github, mirror):
    pulls = pulls_with(github.repo(), STOCK, 3)
    mirror.sync()
    mirror.store.run("DELETE FROM stock_lines")
    mirror.store.run("UPDATE events SET reading = '{}'")
    for pull in pulls:
        saving_events.reread(mirror.store, pull.id)
    assert all(said(mirror, pull)[-1].reading.by_tool for pull in pulls)
    removal.forget(mirror.store, threads.get(mirror.store, pulls[0].id).repo)
    assert mirror.store.value("SELECT count(*) FROM stock_lines") == 0
