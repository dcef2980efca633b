-- What a person's queue looks for, whoever's turn it is.
CREATE INDEX threads_with_requests
    ON threads (lower(json_extract(thread, '$.requested')), repo_id, updated_at, id)
    WHERE is_open AND json_extract(thread, '$.requested') IS NOT NULL;
CREATE INDEX events_that_ask ON events (at)
    WHERE instr(reading, '"mentions"') OR instr(reading, '"question"') OR instr(reading, '"stuck"');
CREATE INDEX events_by_speaker ON events (lower(actor), thread_id) WHERE has_text OR kind = 'opened';

-- Whoever had turned off all ten kinds of alert wants none of the new ones either.
UPDATE preferences SET preferences = json_insert(
    preferences, '$.off[#]', 'conflict', '$.off[#]', 'dequeued', '$.off[#]', 'stale'
) WHERE json_array_length(preferences, '$.off') = 10;

-- A team's requests were part of 'review'.
UPDATE preferences SET preferences = json_insert(preferences, '$.off[#]', 'team')
    WHERE 'review' IN (SELECT value FROM json_each(preferences, '$.off'));

-- A DM's content is the revision that last brought it news.
UPDATE outbox SET content = revision WHERE kind = 'alerts';
