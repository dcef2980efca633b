-- A thread has a kind, in place of a flag.
DROP INDEX threads_by_repo;
DROP INDEX threads_by_author;
ALTER TABLE threads ADD COLUMN kind TEXT NOT NULL DEFAULT '';
UPDATE threads SET
    kind = iif(is_pull, 'pull', 'issue'),
    thread = json_set(json_remove(thread, '$.is_pull'), '$.kind', iif(is_pull, 'pull', 'issue'));
ALTER TABLE threads DROP COLUMN is_pull;
CREATE INDEX threads_by_repo ON threads (repo_id, is_open, kind, updated_at, pulsed_at, id);
CREATE INDEX threads_by_author ON threads (author) WHERE is_open AND kind = 'pull';

-- Threads that a probe has seen change. They are written with its cursor, so a crash loses none.
CREATE TABLE fetch_queue (
    id TEXT PRIMARY KEY,
    repo_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    failed_at INTEGER NOT NULL DEFAULT 0
);
INSERT INTO fetch_queue (id, repo_id, kind, updated_at, failed_at)
    SELECT id, repo_id, iif(is_pull, 'pull', 'issue'), updated_at, failed_at FROM wanted;
DROP TABLE wanted;

UPDATE repos SET position = json_set(
    json_remove(position, '$.marks', '$.marks_at'),
    '$.signature', coalesce(json_extract(position, '$.marks'), ''),
    '$.signature_at', coalesce(json_extract(position, '$.marks_at'), 0)
) WHERE position IS NOT NULL;

-- Releases and pushes. They draw their `seq` from the counter of `events`, so that one bookmark
-- tells how far a digest has got in both.
CREATE TABLE repo_events (
    seq INTEGER PRIMARY KEY,
    repo_id TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    change TEXT,                         -- 'new' or 'edited', until routing has seen that
    event TEXT NOT NULL,
    UNIQUE (repo_id, id)
);
CREATE INDEX repo_events_by_time ON repo_events (repo_id, at);
CREATE INDEX repo_events_changed ON repo_events (seq) WHERE change IS NOT NULL;
INSERT INTO sqlite_sequence (name, seq)
    SELECT 'events', 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'events');
INSERT INTO repo_events (seq, repo_id, id, kind, at, event)
    SELECT seq, repo_id, id, kind, at, CASE kind
        WHEN 'release' THEN json_object(
            'id', id, 'actor', actor, 'at', at, 'url', url, 'name', subject, 'notes', body,
            'gist', coalesce(json_extract(reading, '$.gist'), json_extract(reading, '$.quote'), '')
        )
        ELSE json_object(
            'id', id, 'actor', actor, 'at', at, 'url', url, 'sha', sha, 'headline', body,
            'branch', subject, 'to_default_branch', json(iif(state = 'default', 'true', 'false'))
        )
    END FROM events WHERE thread_id IN (SELECT id FROM repos);
UPDATE repo_events SET change = (
    SELECT max(json_extract(c.change, '$.what')) FROM changes c  -- 'new' outranks 'edited'
    WHERE c.thread_id = repo_events.repo_id AND json_extract(c.change, '$.event_id') = repo_events.id
) WHERE repo_id IN (SELECT thread_id FROM changes);
DELETE FROM events WHERE thread_id IN (SELECT id FROM repos);
DELETE FROM changes WHERE thread_id = repo_id;

-- A message about releases or pushes names their repository, and no thread.
ALTER TABLE outbox ADD COLUMN repo_id TEXT NOT NULL DEFAULT '';
UPDATE outbox SET kind = 'repo_events', repo_id = thread_id, thread_id = '' WHERE kind = 'shipped';
UPDATE outbox SET kind = 'prepared' WHERE kind = 'fixed';
CREATE INDEX outbox_by_repo ON outbox (repo_id, event_id) WHERE repo_id != '';

-- Each kind of note gets a table.

-- What the stored readings and summaries were made with. It has one row at the most.
CREATE TABLE summarizer (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    version INTEGER NOT NULL,
    policy TEXT NOT NULL
);
INSERT INTO summarizer (id, version, policy)
    SELECT 1, reading.value, '{"bots":' || replace(
        replace(replace(policy.value, '] [', '],"not_bots":['), '] ', '],"approvals":'), '''', '"'
    ) || '}'
    FROM notes reading, notes policy WHERE reading.key = 'reading' AND policy.key = 'policy';

-- When the repositories of owner/* were last listed.
CREATE TABLE listings (owner TEXT PRIMARY KEY, listed_at INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO listings (owner, listed_at)
    SELECT substr(key, 8), value FROM notes WHERE key GLOB 'listed:*';

-- Whom the config's email addresses stand for in Slack.
CREATE TABLE addresses (address TEXT PRIMARY KEY, user TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO addresses (address, user)
    SELECT substr(key, 8), value FROM notes WHERE key GLOB 'person:*@*';

-- People whose waiting alerts have sat through quiet hours.
CREATE TABLE quiet_holds (user TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO quiet_holds (user) SELECT substr(key, 6) FROM notes WHERE key GLOB 'held:*';

-- Schedules for which Slack has been searched for a digest that this database does not know of.
CREATE TABLE resumed_schedules (
    channel TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (channel, digest)
) WITHOUT ROWID;
INSERT INTO resumed_schedules (channel, digest)
    SELECT substr(rest, 1, instr(rest, ':') - 1), substr(rest, instr(rest, ':') + 1)
    FROM (SELECT substr(key, 9) AS rest FROM notes WHERE key GLOB 'resumed:*');

-- What has been said once, and is not to be said again.
CREATE TABLE notices (
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (topic, subject)
) WITHOUT ROWID;
INSERT INTO notices (topic, subject)
    SELECT substr(key, 1, instr(key, ':') - 1), substr(key, instr(key, ':') + 1) FROM notes
    WHERE key GLOB 'lacking:*' OR key GLOB 'closed:*' OR key GLOB 'withheld:*'
        OR key GLOB 'suggested:*';

-- Requests to the model of [prose], on the last day that had any.
CREATE TABLE prose_budget (day TEXT PRIMARY KEY, spent INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO prose_budget (day, spent)
    SELECT substr(value, 1, 10), substr(value, 12) FROM notes WHERE key = 'prose';

-- Only a backup has a row here, until a service is started on it.
CREATE TABLE is_backup (id INTEGER PRIMARY KEY CHECK (id = 1));
INSERT INTO is_backup (id) SELECT 1 FROM notes WHERE key = 'restored';

DROP TABLE notes;
