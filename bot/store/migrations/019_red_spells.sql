-- The times in which a default branch was red, as far as anyone is told of them.
CREATE TABLE spells (
    id TEXT PRIMARY KEY,
    repo_id TEXT NOT NULL,
    ended_at INTEGER,
    spell TEXT NOT NULL
);
CREATE INDEX spells_by_repo ON spells (repo_id, ended_at);

-- Which of a channel's messages tells of a spell, a run, a deployment or a branch.
CREATE TABLE relayed (
    id INTEGER PRIMARY KEY,
    repo_id TEXT NOT NULL,
    subject TEXT NOT NULL,
    channel TEXT NOT NULL,
    message TEXT NOT NULL,               -- its key in the outbox
    UNIQUE (repo_id, subject, channel)
);
CREATE INDEX relayed_by_message ON relayed (message);
CREATE INDEX relayed_by_channel ON relayed (channel);

-- What may have made such a message wrong, until routing has seen it.
CREATE TABLE upsets (
    repo_id TEXT NOT NULL,
    subject TEXT NOT NULL,               -- a deleted run or deployment; empty for anything else
    PRIMARY KEY (repo_id, subject)
) WITHOUT ROWID;

-- Whoever has turned off every kind of alert wants none of the two new ones either.
UPDATE preferences
SET preferences = json_insert(preferences, '$.off[#]', 'red', '$.off[#]', 'deployment')
WHERE json_array_length(preferences, '$.off') >= 14;
