"""Peers that answer a little before a limit, or a little after. All wait at once, in real time."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPResponse

import pytest

from harness.capped import EXECUTE, OWN_CLIENT, Capped, capped_serve
from harness.client import succeeded
from harness.drip import PAUSE_SECONDS, drip
from harness.loopback import Reply, Server
from limits.edges import TIME_CAP, code_of, compact
from limits.mcp_server import lister, plugin_of, tool

pytestmark = TIME_CAP

TOKEN = Reply(body=b'{"access_token":"fake-token"}')


def late(seconds, marker, respond=lambda _: TOKEN):
    """A server that is slow to answer a request with `marker` in its target or its body."""

    def answer(request):
        if marker in request.target + request.body.decode():
            time.sleep(seconds)
        return respond(request)

    return closing(Server(answer))


def call(capped, slug, url, method):
    capped.install_caller(slug, method, baseUrl=url)
    return code_of(capped.admin.execute("ada", f"{slug.upper()}_CALL"))


def read(capped, slug, seconds):
    with late(seconds, "/") as service:
        return call(capped, slug, service.url, "GET")


def write(capped, slug, seconds):
    with late(seconds, "/") as service:
        return call(capped, slug, service.url, "POST")


def retry_after(capped, slug, seconds):
    replies = iter([Reply(429, headers={"retry-after": str(seconds)}), Reply()])
    with closing(Server(lambda _: next(replies))) as service:
        return call(capped, slug, service.url, "GET")


def connecting(capped, slug, seconds):
    """No TLS handshake is answered. Only the call's own deadline would give `outcome_unknown`."""
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        start = time.monotonic()
        code = call(capped, slug, f"https://127.0.0.1:{deaf.getsockname()[1]}", "POST")
        return code if time.monotonic() - start >= seconds else "gave up early"


def with_own_client(capped, slug, provider):
    method = {"tokenUrl": f"{provider.url}/token", "revoke": {"url": f"{provider.url}/revoke"}}
    capped.install_caller(slug, "GET", authMethods=[{"type": "oauth2_client_credentials"} | method])
    connection = capped.admin.connect("ada", slug, OWN_CLIENT)["id"]
    return connection, capped.admin.execute("ada", f"{slug.upper()}_CALL")


def token_request(capped, slug, seconds):
    with late(seconds, "/token") as provider:
        return code_of(with_own_client(capped, slug, provider)[1])


def revocation(capped, slug, seconds):
    with late(seconds, "/revoke") as provider:
        connection, called = with_own_client(capped, slug, provider)
        succeeded(called)
        capped.admin.ok("DELETE", f"/api/v1/connections/{connection}")
    lines = capped.gateway.process.log.read_text().splitlines()
    gave_up = any(connection in line and "did not confirm a revocation" in line for line in lines)
    return "unconfirmed" if gave_up else "confirmed"


def live_list(capped, slug, seconds):
    with late(seconds, "tools/list", lister([[tool("greet")]])) as server:
        capped.admin.install(plugin_of(slug, server.url))
        listed = capped.admin.ok("GET", "/api/v1/tools", plugin=slug, userId="ada")
    return f"{len(listed['tools'])} tools, {len(listed.get('warnings', []))} warnings"


def probe(capped, slug, seconds):
    """The server refuses the probe with 403, which ends a sync if it is heard."""
    older = lister([[tool("greet")]])

    def respond(request):
        return Reply(403) if b"server/discover" in request.body else older(request)

    with late(seconds, "server/discover", respond) as server:
        capped.admin.install(plugin_of(slug, server.url))
        return code_of(capped.admin.request("POST", f"/api/v1/admin/plugins/{slug}/sync", {}))


def dripping_caller(capped, _, seconds):
    """Spaces at the end of the body take `seconds` to arrive."""
    address, body = capped.http.base_url, compact({"userId": "ada", "tool": "EDGE_READ"})
    head = f"POST {EXECUTE} HTTP/1.1\r\nhost: {address.host}\r\nx-api-key: {capped.admin.key}\r\n"
    length = f"content-length: {len(body) + round(seconds / PAUSE_SECONDS)}\r\n\r\n"
    with socket.create_connection((address.host, address.port)) as caller:
        start = (head + length).encode() + body
        threading.Thread(target=drip, args=[caller, start], daemon=True).start()
        with HTTPResponse(caller) as reply:
            reply.begin()
            return json.load(reply).get("code")


def changes_elsewhere(capped, slug, seconds):
    capped.install_caller(slug, "GET")
    key, there = capped.admin.create_key(), capped.gateway.sibling().admin

    def calls():
        with_key = there.with_key(key["key"]).execute("ada", "EDGE_READ")
        return code_of(with_key), code_of(there.execute("ada", f"{slug.upper()}_CALL"))

    assert calls() == (None, None)
    capped.admin.ok("DELETE", f"/api/v1/admin/keys/{key['id']}")
    capped.admin.ok("PATCH", f"/api/v1/admin/plugins/{slug}", {"status": "inactive"})
    time.sleep(seconds)
    return " ".join(map(str, calls()))


# The margins are for a busy machine.
WAITS = [
    (read, 22, None),
    (read, 28, "timeout"),
    (write, 22, None),
    (write, 28, "outcome_unknown"),
    (retry_after, 5, None),
    (retry_after, 6, "upstream_error"),
    (connecting, 8, "upstream_unreachable"),
    (token_request, 20, None),
    (token_request, 28, "upstream_unreachable"),
    (revocation, 2, "confirmed"),
    (revocation, 8, "unconfirmed"),
    (live_list, 3, "1 tools, 0 warnings"),
    (live_list, 9, "0 tools, 1 warnings"),
    (probe, 5, "upstream_error"),
    (probe, 11, None),
    (dripping_caller, 15, None),
    (dripping_caller, 31, "invalid_request"),
    (changes_elsewhere, 5, "unauthorized tool_not_found"),
]


@pytest.fixture(scope="module")
def under_way(tmp_path_factory):
    with ExitStack() as cleanup, ThreadPoolExecutor(len(WAITS)) as pool:
        capped = Capped(capped_serve(tmp_path_factory.mktemp("waits"), cleanup), cleanup)
        yield {
            (wait, seconds): pool.submit(wait, capped, f"slow{number}", seconds)
            for number, (wait, seconds, _) in enumerate(WAITS)
        }


@pytest.mark.parametrize(("wait", "seconds", "outcome"), WAITS)
def test_a_peer_is_waited_for_only_so_long(under_way, wait, seconds, outcome):
    assert under_way[wait, seconds].result() == outcome
