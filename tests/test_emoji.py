"""Shortcodes as emoji."""

import pytest

from bot.text import with_emoji


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Shipped :tada::rocket:", "Shipped 🎉🚀"),
        (":bug:: a crash", "🐛: a crash"),
        ("Use std::thread::spawn", "Use std::thread::spawn"),
        ("a::b::c and ::key::", "a::b::c and ::key::"),
    ],
)
def test_a_shortcode_is_an_emoji_but_a_path_is_not(text, shown):
    assert with_emoji(text) == shown
