-- These are filled in when the summaries are worked out again.
ALTER TABLE threads ADD COLUMN owner TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
ALTER TABLE threads ADD COLUMN base TEXT NOT NULL DEFAULT '';
-- The branch by which others can be stacked on a pull request, if they can.
ALTER TABLE threads ADD COLUMN stackable TEXT NOT NULL DEFAULT '';
DROP INDEX threads_by_author;
CREATE INDEX threads_by_owner ON threads (owner) WHERE is_open AND kind = 'pull';
CREATE INDEX threads_by_base ON threads (repo_id, base) WHERE base != '';
CREATE INDEX threads_by_stackable ON threads (repo_id, stackable) WHERE stackable != '';

CREATE TABLE reverts (
    thread_id TEXT NOT NULL,
    name TEXT NOT NULL,                  -- the '#number' or the title of what it reverts
    repo_id TEXT NOT NULL,
    PRIMARY KEY (thread_id, name)
) WITHOUT ROWID;
CREATE INDEX reverts_by_name ON reverts (repo_id, name);
