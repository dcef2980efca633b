ALTER TABLE subscriptions ADD COLUMN external INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN made_by TEXT NOT NULL DEFAULT '';

-- When it left the listing of owner/*, if it has not come back.
ALTER TABLE repos ADD COLUMN dropped_at INTEGER;
CREATE INDEX repos_dropped ON repos (owner) WHERE dropped_at IS NOT NULL;

-- A message keeps its page, so that deleted words can be taken out of it later.
ALTER TABLE outbox ADD COLUMN page TEXT;
ALTER TABLE outbox ADD COLUMN thread_ts TEXT;
ALTER TABLE outbox ADD COLUMN metadata TEXT NOT NULL DEFAULT '{}';
ALTER TABLE outbox ADD COLUMN aside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN unthreaded INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET
    page = json_extract(content, '$.page'),
    thread_ts = json_extract(content, '$.thread_ts'),
    metadata = coalesce(json_extract(content, '$.metadata'), '{}'),
    content = coalesce(json_extract(content, '$.repo_ids'), '[]')
WHERE kind = 'prepared' AND content != '';

-- Which messages show which of GitHub's texts.
CREATE TABLE citations (
    source TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (source, message_id)
) WITHOUT ROWID;
CREATE INDEX citations_by_message ON citations (message_id);
CREATE TRIGGER outbox_drops_citations AFTER DELETE ON outbox BEGIN
    DELETE FROM citations WHERE message_id = old.id;
END;

-- Texts that GitHub no longer shows, until they have been taken out of those messages.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    words TEXT,                          -- those that an edit removed; null where all is gone
    passes INTEGER NOT NULL DEFAULT 0
);

-- It has a row while deleted text may linger in the file.
CREATE TABLE needs_scrubbing (id INTEGER PRIMARY KEY CHECK (id = 1), since INTEGER NOT NULL);

-- Channels and people that take no messages. Theirs wait in the outbox.
CREATE TABLE closed_destinations (destination TEXT PRIMARY KEY, code TEXT NOT NULL) WITHOUT ROWID;

-- Threads that had news for a live channel while it was closed and had enough waiting.
CREATE TABLE missed_threads (
    channel TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    UNIQUE (channel, thread_id)
);
