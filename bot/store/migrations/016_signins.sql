-- `sealed` is encrypted with PULLBRIEF_SECRET: a person's tokens, or the code that awaits them.
CREATE TABLE signins (
    user TEXT PRIMARY KEY,
    login TEXT NOT NULL,
    sealed BLOB NOT NULL
) WITHOUT ROWID;

CREATE TABLE signin_codes (
    user TEXT PRIMARY KEY,
    sealed BLOB NOT NULL,
    ask_at INTEGER NOT NULL
) WITHOUT ROWID;
