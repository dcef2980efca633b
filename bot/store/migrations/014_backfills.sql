-- One repository's part in a request to read further back.
CREATE TABLE backfills (
    key TEXT NOT NULL,                   -- the request's, and that of its message in the outbox
    repo_id TEXT NOT NULL,
    since INTEGER NOT NULL,
    state TEXT NOT NULL,
    stored INTEGER NOT NULL,             -- the threads that it has stored
    remaining INTEGER,                   -- null until they are listed
    problem TEXT NOT NULL,
    failures INTEGER NOT NULL,
    not_before INTEGER NOT NULL,
    PRIMARY KEY (key, repo_id)
);

-- `forget` removes the repository, and `retention_days` the message.
CREATE TRIGGER backfills_of_forgotten AFTER DELETE ON repos BEGIN
    DELETE FROM backfills WHERE repo_id = old.id;
END;
CREATE TRIGGER backfills_of_pruned AFTER DELETE ON outbox WHEN old.kind = 'backfill' BEGIN
    DELETE FROM backfills WHERE key = old.key AND state IN ('done', 'given_up');
END;
