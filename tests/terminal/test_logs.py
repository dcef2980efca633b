import logging
import subprocess
import sys

import pytest

from handlers.logs import Formatter, safe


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


@pytest.mark.parametrize(
    "secret",
    [
        "ghs_" + "a1B2" * 9,
        "xoxe-1-" + "a1B2" * 9,
        "eyJhbGciOiJSUzI1NiJ9.eyJpc3MiOiIxIn0.c2lnbmF0dXJl",
        "-----BEGIN RSA PRIVATE KEY-----\\nAAAA\\n-----END RSA PRIVATE KEY-----",
    ],
)
def test_a_credential_that_is_not_in_the_environment_is_removed_too(secret):
    assert safe(f"Sent '{secret}' there", []) == "Sent '[secret]' there"


@pytest.mark.parametrize("switches", ["debug", "JSON, debug"])
def test_debug_shows_our_tracebacks_without_secrets(github, pullbrief, monkeypatch, switches):
    words = ("sync", "acme/api", "--since", github.token)
    monkeypatch.setenv("PULLBRIEF_LOG", switches)
    shown = pullbrief(*words).err
    assert "Traceback" in shown and "[secret]" in shown and github.token not in shown
    assert shown.startswith("{") == ("JSON" in switches)
    assert not logging.getLogger("github").isEnabledFor(logging.DEBUG)
    monkeypatch.delenv("PULLBRIEF_LOG")
    assert "Traceback" not in pullbrief(*words).err


def test_a_crash_shows_its_traceback_without_secrets():
    crash = "from handlers import logs; logs.set_up(['hunter2'], 'command'); int('hunter2')"
    ran = subprocess.run([sys.executable, "-c", crash], capture_output=True, text=True)
    assert ran.returncode == 1 and "ValueError" in ran.stderr and "hunter2" not in ran.stderr
