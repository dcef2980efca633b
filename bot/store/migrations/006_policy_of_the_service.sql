-- Once a service has set the policy, no command may change it.
ALTER TABLE summarizer ADD COLUMN set_by_service INTEGER NOT NULL DEFAULT 0;
-- False from a change of policy until every summary has been worked out again.
ALTER TABLE summarizer ADD COLUMN is_applied INTEGER NOT NULL DEFAULT 1;
