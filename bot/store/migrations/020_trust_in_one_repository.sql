-- A writer's word covers the repository that they may write to, and no other that takes its name.
ALTER TABLE subscriptions ADD COLUMN trusted_only_for TEXT NOT NULL DEFAULT '';
