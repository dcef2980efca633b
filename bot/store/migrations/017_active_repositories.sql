-- When a probe last saw something happen in it. The most recently active are polled more often.
ALTER TABLE repos ADD COLUMN active_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX repos_by_activity ON repos (active_at);

-- Each stored change asks for the earliest.
CREATE INDEX subscriptions_by_beginning ON subscriptions (began);
