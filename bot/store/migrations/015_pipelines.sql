-- Workflow runs, deployments, and branches' creation and deletion.
CREATE TABLE pipeline_events (
    seq INTEGER PRIMARY KEY,             -- its place in store order, taken anew when it changes
    repo_id TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,                 -- when it was created
    change TEXT,                         -- 'new' or 'changed', until routing has seen that
    event TEXT NOT NULL,
    UNIQUE (repo_id, kind, id)
);
CREATE INDEX pipeline_events_changed ON pipeline_events (seq) WHERE change IS NOT NULL;

-- How far each of those three has been read in a repository.
CREATE TABLE feeds (
    repo_id TEXT NOT NULL,
    feed TEXT NOT NULL,
    cursor TEXT NOT NULL,
    kept_from INTEGER NOT NULL DEFAULT 0,  -- what is older has been pruned, and must not come back
    PRIMARY KEY (repo_id, feed)
) WITHOUT ROWID;

-- The latest commits of default branches, which give merges their order.
CREATE TABLE trunk (
    seq INTEGER PRIMARY KEY,
    repo_id TEXT NOT NULL,
    sha TEXT NOT NULL,
    parent TEXT NOT NULL,
    pulls TEXT NOT NULL,                 -- the ids of the pull requests that brought it, in JSON
    read_at INTEGER NOT NULL,
    UNIQUE (repo_id, sha)
);
