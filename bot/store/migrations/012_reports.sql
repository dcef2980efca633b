CREATE INDEX threads_by_closing ON threads (repo_id, json_extract(thread, '$.closed_at'))
    WHERE NOT is_open AND kind = 'pull';

-- `stats` reads a year's reviews from this alone, without the events' long rows.
CREATE INDEX events_of_reviewing ON events (thread_id, at, kind, actor, deleted)
    WHERE kind IN ('comment', 'review', 'review_comment', 'ready_for_review', 'convert_to_draft');
