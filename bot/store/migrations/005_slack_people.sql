-- Each person's DM with the bot. Another Slack app, which is another bot user, has other DMs.
CREATE TABLE dms (
    user TEXT NOT NULL,
    bot_user TEXT NOT NULL,
    channel TEXT NOT NULL,
    PRIMARY KEY (user, bot_user)
) WITHOUT ROWID;

-- Each person's time zone in Slack; empty where they have none.
CREATE TABLE zones (user TEXT PRIMARY KEY, zone TEXT NOT NULL, read_at INTEGER NOT NULL) WITHOUT ROWID;
