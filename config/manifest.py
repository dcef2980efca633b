"""The Slack app's manifest."""

from typing import Any
from urllib.parse import urlsplit

SCOPES = {
    "app_mentions:read": "answer @Pullbrief in threads",
    "channels:history": "find its own message after an unclear failure",
    "channels:join": "join a public channel that is subscribed",
    "channels:read": "find channels, and who may see a private repository",
    "chat:write": "post and edit its messages",
    "commands": "the slash command",
    "groups:history": "as channels:history, in private channels",
    "groups:read": "as channels:read, in private channels",
    "im:history": "as channels:history, in DMs; and answer what is typed there",
    "im:write": "open DMs",
    "links:read": "hear of GitHub links",
    "links:write": "unfurl them",
    "usergroups:read": "the members of groups in [teams]",
    "users:read": "time zones, admins and guests",
    "users:read.email": "find people by email address",
}
"""The permissions that the bot asks for, each with what it is for."""

FIRST_EVENTS = (
    "app_home_opened",
    "app_mention",
    "link_shared",
    "member_joined_channel",
    "member_left_channel",
)
LATER_EVENTS = (
    "channel_shared",
    "channel_unarchive",
    "channel_unshared",
    "group_unarchive",
    "message.im",
    "user_change",
)
"""An app made from the first release's manifest lacks these, and works without them."""
EVENTS = FIRST_EVENTS + LATER_EVENTS


def web_host(github_api_url: str) -> str:
    """The host of GitHub's web pages, given the address of its API."""
    return (urlsplit(github_api_url).hostname or "").removeprefix("api.")


def manifest(command: str, github_api_url: str) -> dict[str, Any]:
    """The manifest to create the Slack app from, with this slash command."""
    return {
        "display_information": {
            "name": "Pullbrief",
            "description": "What was decided on GitHub, and whose turn it is.",
        },
        "features": {
            "bot_user": {"display_name": "Pullbrief", "always_online": True},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "slash_commands": [
                {
                    "command": command,
                    "description": "Look up a pull request, or see what waits on you",
                    "usage_hint": "[10566 | digest | search WORDS | subscribe REPO | help]",
                    "should_escape": True,
                }
            ],
            "unfurl_domains": [web_host(github_api_url)],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "socket_mode_enabled": True,
            "interactivity": {"is_enabled": True},
            "event_subscriptions": {"bot_events": list(EVENTS)},
        },
    }
