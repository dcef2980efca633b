"""The pictures and videos in a body."""

import re

_PICTURE = re.compile(
    r"""!\[[^\[\]]{0,300}\][(\[] | <(?:img|video)\b
    | ^https://\S{1,100}/(?:user-attachments/assets/|assets/\d+/)\S+$  # GitHub shows a player
    | ^https://\S{1,300}\.(?:png|jpe?g|gif|webp|mp4|mov|webm)$
    """,
    re.X | re.M | re.I,
)


def has_picture(source: str) -> bool:
    """Whether some Markdown shows a picture or a video."""
    return bool(_PICTURE.search(source))
