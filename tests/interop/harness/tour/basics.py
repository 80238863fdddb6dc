"""An operator and a backend: plugins, keys, each kind of credential, OAuth, and mistakes."""

import base64
import json
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import httpx

from harness.client import Client, succeeded
from harness.gateways import Gateway
from harness.loopback import Reply, Request
from harness.manifests import manifest, renamed
from harness.provider import Provider, sign_in
from harness.upstream import Upstream

MARKER = "MarkerSecret5f3a9c1e7b"
CREDENTIALS = {
    "bearer": {"token": MARKER},
    "api_key": {"apiKey": MARKER},
    "basic": {"username": "someone", "password": MARKER},
    "oauth2": {"accessToken": MARKER},
}


def visit(gateway: Gateway, upstream: Upstream, slug: str) -> str:
    """Returns the project key that it made."""
    admin = gateway.admin
    path = f"/api/v1/admin/plugins/{slug}"
    plugin = renamed(manifest("mock", upstream.url), slug)
    admin.install(plugin)
    admin.install(plugin | {"description": "A second revision."})
    key = admin.create_key()
    # The one reply that is meant to hold a secret.
    admin.transcript.pop()
    gateway.settle()

    backend = admin.with_key(key["key"])
    for auth_type in CREDENTIALS:
        _use_connection(backend, upstream, slug, auth_type)
    # A cold `connect` must unwrap the plugin's data key, where a warm one remembers it.
    gateway.settle()
    _make_mistakes(backend, slug)
    with closing(Provider(MARKER)) as provider:
        _use_oauth(gateway, upstream, provider, f"{slug}oauth")

    for listing in ("/health", "/api/v1/executions", "/api/v1/admin/keys", "/api/v1/admin/plugins"):
        admin.ok("GET", listing)
    admin.ok("GET", path)
    admin.ok("GET", f"/api/v1/admin/keys/{key['id']}")
    admin.ok("PATCH", path, {"status": "inactive"})
    admin.ok("DELETE", path)
    admin.ok("DELETE", f"/api/v1/admin/keys/{key['id']}")
    return str(key["key"])


def _use_connection(backend: Client, upstream: Upstream, slug: str, auth_type: str) -> None:
    user, tool = f"{slug}-{auth_type}", f"{slug.upper()}_WRITE"
    credentials = CREDENTIALS[auth_type]
    spare = backend.connect(user, slug, credentials, authType=auth_type, isDefault=True)
    chosen = backend.connect(user, slug, credentials, authType=auth_type)
    change = {"label": "Work", "isDefault": True}
    backend.ok("PATCH", f"/api/v1/connections/{chosen['id']}", change)
    backend.ok("GET", f"/api/v1/connections/{chosen['id']}")
    backend.ok("GET", "/api/v1/connections", userId=user)
    backend.ok("GET", "/api/v1/plugins", userId=user, connectedFirst="true")
    backend.ok("GET", "/api/v1/tools", plugin=slug)
    backend.ok("GET", "/api/v1/tools", limit=1)

    upstream.reset()
    succeeded(backend.execute(user, tool, {"text": "hi"}, dryRun=True))
    succeeded(backend.execute(user, tool, {"text": "hi"}))
    (sent,) = upstream.received
    assert _secret_in(sent, auth_type) == MARKER

    # Services quote the credential that they refuse.
    echo = json.dumps({"target": sent.target, "headers": sent.headers}).encode()
    upstream.reply = Reply(401, echo)
    _refused(backend.execute(user, tool, {"text": "hi"}), 502)

    backend.ok("GET", "/api/v1/executions", userId=user)
    backend.ok("DELETE", f"/api/v1/connections/{spare['id']}")
    if auth_type == "bearer":
        backend.ok("DELETE", "/api/v1/users", userId=user)


def _use_oauth(gateway: Gateway, upstream: Upstream, provider: Provider, slug: str) -> None:
    admin, user = gateway.admin, f"{slug}-user"
    provider.install(admin, slug, upstream.url)
    gateway.settle()
    admin.ok("GET", f"/api/v1/admin/plugins/{slug}/oauth-client")
    admin.ok("PATCH", "/api/v1/admin/settings", {"redirectOrigins": None})

    back = {"redirectUrl": "https://app.example/back"}
    connection = sign_in(admin.link(user, slug, **back), admin.transcript)["connectionId"]
    again = admin.link(user, slug, connectionId=connection, confirm=True, **back)
    code = sign_in(again, admin.transcript)["code"]
    admin.ok("POST", f"/api/v1/connections/{connection}/confirm", {"userId": user, "code": code})

    upstream.reset()
    upstream.reply = Reply(401)
    _refused(admin.execute(user, f"{slug.upper()}_READ"), 502)
    assert len({sent.headers["authorization"] for sent in upstream.received}) == 2

    admin.link(user, slug)
    admin.ok("DELETE", "/api/v1/users", userId=user)
    assert (provider.refreshes, provider.revocations) == (1, 1)
    admin.ok("DELETE", f"/api/v1/admin/plugins/{slug}")


def _secret_in(sent: Request, auth_type: str) -> str:
    if auth_type == "api_key":
        return parse_qs(urlsplit(sent.target).query)["key"][0]
    if auth_type == "basic":
        pair = base64.b64decode(sent.headers["authorization"].removeprefix("Basic "))
        return pair.decode().removeprefix("someone:")
    return sent.headers["authorization"].removeprefix("Bearer ")


def _make_mistakes(backend: Client, slug: str) -> None:
    user = f"{slug}-clumsy"
    backend.connect(user, slug, CREDENTIALS["bearer"])
    for credentials in (MARKER, {"tokn": MARKER}, {"token": [MARKER]}):
        body = {"userId": user, "plugin": slug, "credentials": credentials}
        _refused(backend.request("POST", "/api/v1/connections", body), 400)
    _refused(backend.execute(user, f"{slug.upper()}_WRITE", {"text": 1}), 400)
    _refused(backend.execute(user, f"{slug.upper()}_WRYTE"), 404)
    _refused(backend.execute(user, "NOSUCHPLUGIN_WRITE"), 404)
    _refused(backend.with_key(f"nk_live_{MARKER}").request("GET", "/api/v1/plugins"), 401)


def _refused(reply: httpx.Response, status: int) -> None:
    assert reply.status_code == status, reply.text
