import logging
import sys

import pytest

from handlers.logs import Formatter


@pytest.mark.parametrize("style", ["command", "service", "json"])
def test_no_secret_or_control_character_reaches_a_log_even_in_a_traceback(style):
    secrets = ["xoxb-12345", "-----BEGIN KEY-----\nAAAA\n-----END KEY-----"]
    try:
        raise ValueError(f"Refused {secrets[0]} and {secrets[1]}")
    except ValueError:
        message = "Sent %s\x1b[2J\nforged line"
        record = logging.LogRecord(
            "bot", logging.ERROR, "", 1, message, (secrets[0],), sys.exc_info()
        )
    written = Formatter(secrets, style).format(record)
    assert written.count("[secret]") == 3 and "ValueError" in written
    assert not any(text in written for text in ("xoxb-12345", "AAAA", "\x1b", "\nforged"))
