"""A body's Markdown, made ready for the parser. Every step takes linear time."""

import re

from bot.summary.comment.mail import without_history

FENCED = r"^[ ]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ ]*+(?P=fence)|\Z)"
"""A fenced block of code, for a pattern with the flags S and M."""

_ALERT = re.compile(
    rf"""{FENCED}
    | (?P<quotation>(?:^>[^\n]*+\n?)++)""",
    re.X | re.S | re.M,
)
_ALERT_MARKER = re.compile(
    r"> ?(?:\[!(?:note|tip|important|warning|caution)\]|\*\*(?:note|warning)\*\* *$)", re.I | re.M
)
_QUOTE_MARK = re.compile(r"^> ?", re.M)
_EMOJI_PICTURE = re.compile(r'<img [^<>]{0,200}?\balt="(:\w{1,40}:)"[^<>]{0,400}>')
"""Review tools write their own emoji as pictures. The group is the shortcode."""
_LGTM_EMOJI = re.compile(r":lgtm(?:_strong)?:")


def source_of(body: str) -> str:
    """A body without a mail's history, in which an alert is no longer written as a quotation."""
    source = body.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    source = without_history(source)
    if "[!" in source or "> **" in source:
        source = _ALERT.sub(_unquoted_alert, source)
    return _LGTM_EMOJI.sub("LGTM", _EMOJI_PICTURE.sub(r"\1", source))


def _unquoted_alert(match: re.Match[str]) -> str:
    marker = _ALERT_MARKER.match(match["quotation"] or "")
    if not marker:
        return match[0]
    text = match[0][marker.end() :]
    return "\n" + _QUOTE_MARK.sub("", text) + "\n"
