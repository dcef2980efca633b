"""Proxies and private certificate authorities."""

import os
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import build_opener

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from bot.slack.api import Api
from bot.slack.socket_mode import try_socket
from bot.slack.workspace import Workspace
from config.environment import load_environment
from config.errors import Problem
from handlers.logs import safe
from tests.fakes.github import GitHub
from tests.fakes.slack import APP_TOKEN


@pytest.fixture(autouse=True)
def _own_variables(_isolated):
    """What is exported from `.env` ends with the test."""
    before = set(os.environ)
    yield
    for name in set(os.environ) - before:
        if name.endswith(("_PROXY", "_CA_BUNDLE")) or name.startswith("SSL_CERT"):
            del os.environ[name]


@pytest.fixture
def private_server(pullbrief, monkeypatch):
    """A GitHub whose certificate, in `ours.pem`, no public authority has signed."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Acme")
    now, day = datetime.now(UTC), timedelta(days=1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = unsigned.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    Path("ours.pem").write_bytes(certificate.public_bytes(pem))
    Path("key.pem").write_bytes(key.private_bytes(pem, form, serialization.NoEncryption()))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("ours.pem", "key.pem")
    server = GitHub()
    server.use_tls(context)
    server.repo().pull()
    monkeypatch.setenv("GITHUB_API_URL", server.url)
    with server:
        yield server


@pytest.mark.parametrize("variable", ["REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"])
def test_a_private_authority_is_named_and_then_trusted_from_dotenv(
    private_server, pullbrief, variable
):
    assert "certificate is not trusted" in pullbrief("sync", "acme/api").err
    Path("authorities").mkdir()
    Path("authorities/00000000.0").touch()
    Path(".env").write_text(f"{variable}=ours.pem\nSSL_CERT_DIR=authorities")
    assert pullbrief("sync", "acme/api").code == 0
    with pytest.raises(HTTPError, match="404") as answered:  # Slack's library connects this way
        build_opener().open(private_server.url, timeout=5)
    answered.value.close()


def test_githubs_authority_does_not_displace_those_that_slack_needs(pullbrief):
    Path("none").mkdir()
    Path(".env").write_text("REQUESTS_CA_BUNDLE=ours.pem\nSSL_CERT_DIR=none")
    load_environment()
    assert "SSL_CERT_FILE" not in os.environ


@pytest.mark.parametrize("path", ["missing.pem", ".env"])
def test_a_bundle_that_is_none_is_named(private_server, pullbrief, path):
    Path(".env").write_text(f"REQUESTS_CA_BUNDLE={path}")
    assert "names no PEM file" in pullbrief("sync", "acme/api").err


def test_a_proxy_in_dotenv_carries_the_requests(github, pull, pullbrief, monkeypatch, nowhere):
    monkeypatch.setenv("GITHUB_API_URL", nowhere)
    Path(".env").write_text(f"HTTP_PROXY={github.url}")
    assert pullbrief("sync", "acme/api").code == 0


def test_a_dead_proxy_is_named_without_its_password(pull, pullbrief, nowhere):
    Path(".env").write_text(f"HTTP_PROXY={nowhere.replace('//', '//me:hunter2@')}")
    ran = pullbrief("sync", "acme/api")
    assert "Check HTTPS_PROXY and NO_PROXY" in ran.err and "hunter2" not in ran.err


def test_slack_takes_the_proxy_and_its_exceptions_from_dotenv(slack, pull, pullbrief, nowhere):
    Path(".env").write_text(f"HTTP_PROXY={nowhere}\nNO_PROXY=127.0.0.1")
    api = Api(load_environment())
    assert api.client.proxy == nowhere and api.call("auth.test")["ok"]
    assert pullbrief("sync", "acme/api").code == 0


def test_the_shells_proxy_wins_in_either_case(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://shell.test")
    Path(".env").write_text("HTTPS_PROXY=http://file.test")
    load_environment()
    assert os.environ["HTTPS_PROXY"] == "http://shell.test"


def test_slacks_socket_heeds_the_proxys_exceptions(slack, pullbrief, nowhere):
    Path(".env").write_text(f"HTTP_PROXY={nowhere}\nNO_PROXY=127.0.0.1")
    workspace = Workspace(load_environment())
    try_socket(workspace, APP_TOKEN)
    assert len(slack.called("apps.connections.open")) == 1


def test_a_proxy_that_refuses_slacks_socket_is_named_without_its_password(slack, pullbrief):
    workspace = Workspace(load_environment())
    url = workspace.socket_url(APP_TOKEN)
    workspace.socket_url = lambda token: url
    workspace.client.proxy = slack.api_url.replace("//", "//me:hunter2@")
    with pytest.raises(Problem, match="Check HTTPS_PROXY") as refused:
        try_socket(workspace, APP_TOKEN)
    assert "hunter2" not in str(refused.value)


def test_a_log_hides_the_login_in_an_address():
    said = "Failed (proxy: http://me:hunter2@proxy.test:80), see https://a.test:80/@me"
    assert safe(said, []) == said.replace("me:hunter2", "[secret]")


def test_slacks_untrusted_certificate_is_named(slack, private_server, monkeypatch):
    monkeypatch.setenv("SLACK_API_URL", private_server.url)
    with pytest.raises(Problem, match="Its certificate is not trusted"):
        Api(load_environment()).call("auth.test")
