"""Slack's error codes, sorted by what they mean for us."""

BAD_TOKEN = frozenset(
    {"not_authed", "invalid_auth", "token_revoked", "token_expired", "account_inactive",
     "not_allowed_token_type"}
)  # fmt: skip
PASSING = BAD_TOKEN | {
    "", "ratelimited", "internal_error", "fatal_error", "service_unavailable", "request_timeout",
    "team_added_to_org", "message_limit_exceeded", "org_login_required",
    "external_channel_migrating",
}  # fmt: skip
"""They concern Slack or our token as a whole, and not what was asked."""
CLOSED = frozenset(
    {"is_archived", "is_inactive", "channel_not_found", "not_in_channel", "user_disabled",
     "user_not_found", "user_not_visible", "cannot_dm_bot", "messages_tab_disabled",
     "restricted_action", "restricted_action_read_only_channel",
     "restricted_action_thread_only_channel", "method_not_supported_for_channel_type"}
)  # fmt: skip
"""A destination takes no messages."""
REFUSED_CONTENT = frozenset(
    {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "no_text",
     "too_many_attachments", "invalid_arguments"}
)  # fmt: skip
REFUSED_REPLY = frozenset(
    {"restricted_action_thread_locked", "restricted_action_non_threadable_channel",
     "cannot_reply_to_message"}
)  # fmt: skip
"""A thread takes no replies, though its channel takes messages."""
UNEDITABLE = frozenset(
    {"message_not_found", "cant_update_message", "edit_window_closed", "cannot_find_message",
     "cannot_unfurl_message", "cannot_unfurl_url"}
)  # fmt: skip
CERTAINLY_NOT_POSTED = BAD_TOKEN | CLOSED | REFUSED_CONTENT | REFUSED_REPLY | {"ratelimited"}
