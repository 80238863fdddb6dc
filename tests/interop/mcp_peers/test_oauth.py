"""A server behind OAuth, of which the gateway is told only the URL."""

import time
import uuid
from contextlib import closing

import pytest

from harness.client import succeeded
from harness.processes import eventually
from harness.provider import query_of
from mcp_peers.plugins import mcp_manifest, tools_by_name
from mcp_peers.sdk_host import SdkHost
from mcp_peers.sdk_oauth import start_protected


@pytest.fixture
def host(era):
    with closing(SdkHost(era)) as host:
        yield host


def connect(gateway, host, person):
    """Returns the user, and the slug of the tool that was found for them."""
    user, plugin = f"user-{uuid.uuid4()}", mcp_manifest(host.url, "mcp_oauth")
    gateway.admin.install(plugin)
    gateway.settle()
    assert tools_by_name(gateway.admin, plugin["slug"], userId=user) == {}
    person.page.goto(gateway.admin.link(user, plugin["slug"]))
    person.press("Continue to Peer")
    person.page.get_by_label("Name").fill("Ada")
    person.press("Allow")
    person.sees("Peer is connected", "mcp-success")
    return user, tools_by_name(gateway.admin, plugin["slug"], userId=user)["whoami"]["slug"]


def name_of(gateway, user, tool):
    return succeeded(gateway.admin.execute(user, tool))["data"]["structuredContent"]["result"]


def test_it_is_connected_in_the_browser_and_outlives_its_token(gateway, host, new_person):
    accounts, person = start_protected(host, token_seconds=2), new_person()
    user, tool = connect(gateway, host, person)
    assert name_of(gateway, user, tool) == "Ada"
    earlier, refreshes = dict(accounts.tokens), accounts.refreshes
    expiry = max(token.expires_at for token in earlier.values())
    eventually(lambda: time.time() > expiry + 1, "every token to expire")

    assert name_of(gateway, user, tool) == "Ada"

    assert accounts.refreshes == refreshes + 1
    assert host.calls()[-1].headers["authorization"].removeprefix("Bearer ") not in earlier
    assert len(accounts.clients) == 1
    asked = query_of(next(url for url in person.requested if "/authorize" in url))
    assert (asked["resource"], asked["scope"]) == (host.url, "notes")
    assert asked["code_challenge_method"] == "S256"


def test_a_token_that_the_server_drops_early_is_renewed(serve, host, new_person):
    accounts = start_protected(host, token_seconds=3600)
    user, tool = connect(serve, host, new_person())
    accounts.tokens.clear()

    assert (name_of(serve, user, tool), accounts.refreshes) == ("Ada", 1)
