-- A board and a shipped report beside the digest, each on a schedule of its own.
ALTER TABLE subscriptions ADD COLUMN board TEXT NOT NULL DEFAULT 'off';
ALTER TABLE subscriptions ADD COLUMN board_handled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN ping INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN shipped TEXT NOT NULL DEFAULT 'off';
ALTER TABLE subscriptions ADD COLUMN shipped_handled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE subscriptions ADD COLUMN shipped_from INTEGER;

-- How far a channel's scheduled digests, and its shipped reports, have told of a repository.
ALTER TABLE bookmarks RENAME TO digest_bookmarks;
CREATE TABLE bookmarks (
    channel TEXT NOT NULL,
    kind TEXT NOT NULL,
    repo_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    floor INTEGER NOT NULL,              -- earlier events are never news, however late they come
    until INTEGER NOT NULL,
    PRIMARY KEY (channel, kind, repo_id)
) WITHOUT ROWID;
INSERT INTO bookmarks (channel, kind, repo_id, seq, floor, until)
    SELECT channel, 'digest', repo_id, seq, floor, until FROM digest_bookmarks;
DROP TABLE digest_bookmarks;

-- Schedules for which Slack has been searched for a message that this database does not know of.
ALTER TABLE resumed_schedules RENAME TO resumed_digests;
CREATE TABLE resumed_schedules (
    channel TEXT NOT NULL,
    kind TEXT NOT NULL,
    schedule TEXT NOT NULL,
    PRIMARY KEY (channel, kind, schedule)
) WITHOUT ROWID;
INSERT INTO resumed_schedules (channel, kind, schedule)
    SELECT channel, 'digest', digest FROM resumed_digests;
DROP TABLE resumed_digests;
