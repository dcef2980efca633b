-- A language model's picks for one story, or its lines for the top of a digest, as JSON.
-- The content is empty where it had no answer.
CREATE TABLE edits (name TEXT PRIMARY KEY, made_at INTEGER NOT NULL, content TEXT NOT NULL);
CREATE INDEX edits_by_age ON edits (made_at);

-- The texts that went into each, so that it can go when one of them does.
CREATE TABLE edit_sources (
    thread_id TEXT NOT NULL,
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (thread_id, source, name)
) WITHOUT ROWID;
CREATE INDEX edit_sources_by_name ON edit_sources (name);
