-- Each write that someone asks for, recorded before it is made. Once its outcome is known, `errand`
-- and `due_at` are null: the key alone remains for a while, since Slack may deliver a request again.
CREATE TABLE actions (
    key TEXT PRIMARY KEY,
    user TEXT NOT NULL,
    repo_id TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    due_at INTEGER,
    errand TEXT
) WITHOUT ROWID;

CREATE INDEX unfinished_actions ON actions (due_at) WHERE due_at IS NOT NULL;
