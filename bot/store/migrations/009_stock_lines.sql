-- Hashes of the lines in people's comments that a tool may have written. Rereading fills it.
CREATE TABLE stock_lines (
    repo_id TEXT NOT NULL,
    key INTEGER NOT NULL,
    seq INTEGER NOT NULL,                -- the comment's, in `events`
    PRIMARY KEY (repo_id, key, seq)
) WITHOUT ROWID;
CREATE INDEX stock_lines_by_event ON stock_lines (seq);

CREATE TRIGGER stock_lines_of_removed AFTER DELETE ON events
BEGIN DELETE FROM stock_lines WHERE seq = old.seq; END;
CREATE TRIGGER stock_lines_of_deleted AFTER UPDATE OF deleted ON events WHEN new.deleted
BEGIN DELETE FROM stock_lines WHERE seq = old.seq; END;
