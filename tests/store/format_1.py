"""The fiction in `format-1.sqlite.gz`.

The file was written by commit 260ee6b, which polled after each step of `play` under CONFIG. Bob
linked himself, muted #2 and set quiet hours that hold his alert; #secret subscribed acme/vault in
Slack; and Slack was down for the last step, so its messages are still queued.
"""

from tests.slack.service import subscription

CONFIG = (
    'approvals = 2\nbots = ["jenkins", "deploy[bot]"]\nnot_bots = ["talbot"]',
    '[people]\nalice = "alice@acme.test"\n[teams]\n',
    subscription("#dev", "acme/*", digest="daily 13:00", live="true"),
)


def play(github):
    """Yields wherever the service polled."""
    api, vault = github.repo("acme/api"), github.repo("acme/vault", private=True)
    crash = api.issue("Uploads time out", body="The walrus proxy closes idle connections.")
    api.pull("Index the invoices", author="bob").approve("carol")
    vault.pull("Rotate the keys", author="carol")
    yield
    retry = api.pull("Retry uploads", closes=[crash]).request_review("bob")
    retry.review("carol", "CHANGES_REQUESTED", "This could write a chunk twice.")
    api.release("v1", notes="The first release of the upload service.")
    yield
    retry.comment("dave", "@alice is the checksum stable across retries?")
    api.release("v2", notes="Uploads are now retried three times.")
    api.push("Fix a typo in the README")
    yield
