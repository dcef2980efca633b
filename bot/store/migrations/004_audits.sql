-- When to ask whether a thread and its texts still stand. Those stored so far are due at once.
ALTER TABLE threads ADD COLUMN audit_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX threads_to_audit ON threads (repo_id, audit_at);

-- Since when GitHub has been working out whether a pull request can be merged.
ALTER TABLE threads ADD COLUMN undecided_at INTEGER;
CREATE INDEX threads_undecided ON threads (undecided_at) WHERE undecided_at IS NOT NULL;

-- To name a thread that cannot be read; 0 until a listing shows it.
ALTER TABLE fetch_queue ADD COLUMN number INTEGER NOT NULL DEFAULT 0;

-- A reviewer who was stored as a stranger may be a member whom the token could not see as one.
INSERT OR IGNORE INTO fetch_queue (id, repo_id, kind, updated_at, number)
    SELECT id, repo_id, kind, 0, number FROM threads t WHERE is_open AND kind = 'pull' AND EXISTS (
        SELECT 1 FROM events WHERE thread_id = t.id AND kind = 'review' AND association = 'NONE'
    );
