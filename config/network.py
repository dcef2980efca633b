"""Proxies and private certificate authorities, which the HTTP libraries take from the process."""

import os
from collections.abc import Mapping
from pathlib import Path

PROXIES = ("https_proxy", "http_proxy", "no_proxy")
"""These are commonly set in lower case too."""
_AUTHORITIES = ("requests_ca_bundle", "curl_ca_bundle", "ssl_cert_file", "ssl_cert_dir")

_UNTRUSTED = (
    "Its certificate is not trusted. If your company has its own certificate authority, "
    "set REQUESTS_CA_BUNDLE and SSL_CERT_FILE to a PEM file that holds it."
)
_NO_BUNDLE = "REQUESTS_CA_BUNDLE or SSL_CERT_FILE names no PEM file of certificates. Check them."
PROXY_LOGIN = "The proxy wants a login. Write HTTPS_PROXY as http://USER:PASSWORD@HOST:PORT."
_PROXY = "The proxy does not let the request through. Check HTTPS_PROXY and NO_PROXY."
_OBSTACLES = {
    "CERTIFICATE_VERIFY_FAILED": _UNTRUSTED,
    "NO_CERTIFICATE_OR_CRL_FOUND": _NO_BUNDLE,
    "TLS CA certificate bundle": _NO_BUNDLE,
    "Tunnel connection failed: 407": PROXY_LOGIN,
    "Tunnel connection failed": _PROXY,
    "connect status code: 407": PROXY_LOGIN,
    "Failed to connect to the proxy": _PROXY,
    "ProxyError": _PROXY,
    "InvalidProxyURL": _PROXY,
}
"""By words in a library's error. The first that fits counts."""


def export(variables: Mapping[str, str]) -> None:
    """Hand the libraries those of these variables, named in lower case, that they read."""
    for name in variables.keys() & PROXIES:
        os.environ[name.upper()] = variables[name]
    for name in variables.keys() & _AUTHORITIES:
        os.environ[name.upper()] = str(Path(variables[name]).expanduser())
    _share_authorities()


def obstacle(error: BaseException) -> str | None:
    """What to do about a failed connection, where a proxy or a certificate is its cause.

    The error's own text is never passed on, since it may hold the proxy's password.
    """
    said = f"{type(error).__name__} {error}"
    for words, advice in _OBSTACLES.items():
        if words in said:
            return advice
    return None


def _share_authorities() -> None:
    """Let one variable serve both services: GitHub's library reads one, and Slack's the other."""
    for_github = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    for_slack = os.environ.get("SSL_CERT_FILE")
    if for_slack and not for_github and Path(for_slack).is_file():
        os.environ["REQUESTS_CA_BUNDLE"] = for_slack
    elif for_github and not for_slack and _has_folder_of_authorities():
        os.environ["SSL_CERT_FILE"] = for_github


def _has_folder_of_authorities() -> bool:
    """Whether the public authorities stay trusted once SSL_CERT_FILE replaces the system's file."""
    import ssl

    folder = ssl.get_default_verify_paths().capath
    return folder is not None and any(Path(folder).glob("*.0"))
