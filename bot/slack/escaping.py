"""Undoes what Slack does to a person's text before it hands that over."""


def unescaped(text: str) -> str:
    """A text with its `<`, `>` and `&` as they were typed."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def is_slacks_link(url: str, label: str) -> bool:
    """Whether Slack made a link of a bare word such as socket.io, or of a long number."""
    return url in (f"http://{label}", f"mailto:{label}", f"tel:{label}")
