CREATE TABLE repos (
    id TEXT PRIMARY KEY,                 -- GitHub's node id, as in every table here
    name TEXT NOT NULL,
    owner TEXT NOT NULL COLLATE NOCASE,
    url TEXT NOT NULL,
    private INTEGER NOT NULL,
    listed INTEGER NOT NULL DEFAULT 0,   -- owner/* includes it
    news_after INTEGER NOT NULL DEFAULT 0,  -- earlier events are pruned, or predate its listing
    position TEXT,                       -- null for one that was only looked up in
    synced_at INTEGER                    -- when it was last complete
);
CREATE INDEX repos_by_owner ON repos (owner, listed);

-- Every name that a repository was asked for by, so that a rename changes nothing.
CREATE TABLE names (name TEXT PRIMARY KEY COLLATE NOCASE, repo_id TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX names_by_repo ON names (repo_id);

-- Why the last sync of a repository or of owner/* failed.
CREATE TABLE problems (name TEXT PRIMARY KEY COLLATE NOCASE, problem TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE threads (
    id TEXT PRIMARY KEY,
    repo_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    is_pull INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    author TEXT NOT NULL COLLATE NOCASE,
    updated_at INTEGER NOT NULL,
    fetched_at INTEGER NOT NULL,
    settle_at INTEGER,                   -- when to fetch it again although nothing moved
    pulsed_at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    thread TEXT NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX threads_by_number ON threads (number, repo_id);
CREATE INDEX threads_by_repo ON threads (repo_id, is_open, is_pull, updated_at, pulsed_at, id);
CREATE INDEX threads_by_author ON threads (author) WHERE is_open AND is_pull;
CREATE INDEX threads_just_closed ON threads (repo_id, pulsed_at, updated_at, is_open, id)
    WHERE NOT is_open AND pulsed_at < updated_at + 86400;
CREATE INDEX threads_unsettled ON threads (settle_at) WHERE settle_at IS NOT NULL;

-- Threads that a probe has seen change. They are written with its cursor, so a crash loses none.
CREATE TABLE wanted (
    id TEXT PRIMARY KEY,
    repo_id TEXT NOT NULL,
    is_pull INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    failed_at INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE waits (
    name TEXT NOT NULL COLLATE NOCASE,   -- a login or a team whose review is awaited
    thread_id TEXT NOT NULL,
    repo_id TEXT NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (name, thread_id)
) WITHOUT ROWID;
CREATE INDEX waits_by_thread ON waits (thread_id);
CREATE INDEX waits_by_repo ON waits (repo_id, since);

CREATE TABLE closes (
    thread_id TEXT NOT NULL,
    issue_id TEXT NOT NULL,
    PRIMARY KEY (thread_id, issue_id)
) WITHOUT ROWID;
CREATE INDEX closes_by_issue ON closes (issue_id);

CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    repo_id TEXT NOT NULL,
    thread_id TEXT NOT NULL,             -- the repository's id for a release or a push
    deleted INTEGER NOT NULL DEFAULT 0,  -- a tombstone keeps no text
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    actor TEXT NOT NULL,
    at INTEGER NOT NULL,
    url TEXT NOT NULL,
    subject TEXT NOT NULL,
    state TEXT NOT NULL,
    association TEXT NOT NULL,
    sha TEXT NOT NULL,
    path TEXT NOT NULL,
    line INTEGER,
    review TEXT NOT NULL,
    root TEXT NOT NULL,
    edited_at INTEGER,
    has_text INTEGER NOT NULL,
    reading TEXT NOT NULL,
    hunk TEXT NOT NULL,                  -- the long columns come last, so most reads skip them
    body TEXT NOT NULL,
    UNIQUE (thread_id, id)
);
CREATE INDEX events_by_time ON events (repo_id, at);
CREATE INDEX events_by_repo ON events (repo_id);

-- Its rowid is an event's seq.
CREATE VIRTUAL TABLE search USING fts5(
    title, text, content='', tokenize='porter unicode61 remove_diacritics 2'
);

-- Routing deletes what it has dealt with, in the transaction that queues the messages.
CREATE TABLE changes (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    repo_id TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    change TEXT NOT NULL
);

CREATE TABLE subscriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,
    pattern TEXT NOT NULL COLLATE NOCASE,
    slot INTEGER NOT NULL,
    channel_name TEXT NOT NULL,
    trusted INTEGER NOT NULL,
    digest TEXT NOT NULL,
    timezone TEXT NOT NULL,
    live TEXT NOT NULL,
    filter_words TEXT NOT NULL,
    began INTEGER,
    handled INTEGER NOT NULL,
    UNIQUE (channel, pattern, slot)
);
CREATE INDEX subscriptions_by_pattern ON subscriptions (pattern);

CREATE VIEW coverage AS
    SELECT s.id AS subscription, s.channel, s.trusted, n.repo_id
    FROM subscriptions s JOIN names n ON n.name = s.pattern
    UNION ALL
    SELECT s.id, s.channel, s.trusted, r.id
    FROM subscriptions s JOIN repos r    -- said both ways, so that either side can use an index
        ON r.owner = substr(s.pattern, 1, length(s.pattern) - 2) AND s.pattern = r.owner || '/*'
    WHERE r.listed = 1 AND (s.trusted OR NOT r.private);

-- How far a channel's scheduled digests have told of a repository.
CREATE TABLE bookmarks (
    channel TEXT NOT NULL,
    repo_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    floor INTEGER NOT NULL,              -- earlier events are never news, however late they come
    until INTEGER NOT NULL,
    PRIMARY KEY (channel, repo_id)
) WITHOUT ROWID;

CREATE TABLE links (
    user TEXT NOT NULL,
    login TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (user, login, source)
) WITHOUT ROWID;

CREATE TABLE preferences (user TEXT PRIMARY KEY, preferences TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE watches (
    user TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    watch TEXT NOT NULL,
    until INTEGER,
    PRIMARY KEY (thread_id, user, watch)
) WITHOUT ROWID;
CREATE INDEX watches_by_user ON watches (user);

CREATE TABLE teams (name TEXT PRIMARY KEY, members TEXT NOT NULL, read_at INTEGER NOT NULL);

-- Commit authors to suggest a link to. The address is blanked once it has been looked up.
CREATE TABLE emails (login TEXT PRIMARY KEY COLLATE NOCASE, email TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    cause TEXT NOT NULL,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL,
    event_id TEXT NOT NULL,
    name TEXT NOT NULL,
    message TEXT,                        -- its key in the outbox; null while it is held
    UNIQUE (thread_id, user, cause)
);
CREATE INDEX alerts_by_message ON alerts (message);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    destination TEXT NOT NULL,           -- a channel's or a person's id
    kind TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    event_id TEXT NOT NULL,
    parent TEXT,                         -- the key of the message that it replies to
    revision INTEGER NOT NULL DEFAULT 1, -- it is due while this is above `done`
    done INTEGER NOT NULL DEFAULT 0,
    channel TEXT,
    ts TEXT,
    fingerprint TEXT,                    -- of what Slack shows
    tried_at INTEGER,                    -- set before posting: Slack may have it from then on
    failures INTEGER NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0,
    plain INTEGER NOT NULL DEFAULT 0,    -- Slack refused its blocks
    created_at INTEGER NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX outbox_due ON outbox (destination, id) WHERE revision > done;
CREATE INDEX outbox_by_thread ON outbox (thread_id);

CREATE TABLE prose (thread_id TEXT PRIMARY KEY, updated_at INTEGER NOT NULL, text TEXT NOT NULL);

-- Small facts: what was said once, what the stored summaries were made with, and the like.
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
