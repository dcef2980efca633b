-- Until when a pull request is pulsed often, because its checks are running.
ALTER TABLE threads ADD COLUMN watch_until INTEGER;
CREATE INDEX threads_watched ON threads (watch_until) WHERE watch_until IS NOT NULL;

-- The stored commits of open pull requests that only merge another branch in.
UPDATE events SET state = 'MERGE'
    WHERE thread_id IN (SELECT id FROM threads WHERE is_open AND kind = 'pull') AND kind = 'commit'
    AND (body LIKE 'Merge branch ''%' OR body LIKE 'Merge remote-tracking branch ''%');
