"""Real MCP servers as plugins, listed and called through both APIs."""

from contextlib import closing

import pytest

from harness.client import succeeded
from mcp_peers.plugins import agent_of, install_synced, tools_by_name
from mcp_peers.sdk_client import sdk_client
from mcp_peers.sdk_host import LEGACY, MODERN
from mcp_peers.sdk_tools import PICTURE


class Peer:
    """One server behind one gateway."""

    def __init__(self, gateway, url):
        self.admin = gateway.admin
        self.slug = install_synced(self.admin, url)
        self.agent = agent_of(self.admin)
        gateway.settle()

    def listed(self):
        """The tools by name, on which both APIs must agree."""
        tools = tools_by_name(self.admin, self.slug)
        toolkit = self.agent.ok("GET", f"/proxy/tools/toolkit/{self.slug}", limit=100)
        assert {tool["slug"]: tool["inputSchema"] for tool in toolkit["tools"]} == {
            tool["slug"]: tool["inputSchema"] for tool in tools.values()
        }
        assert toolkit["toolkit"]["toolCount"] == len(tools)
        assert {tool["source"] for tool in tools.values()} == {"mcp"}
        return tools

    def tool(self, suffix):
        return f"{self.slug.upper()}_{suffix}"

    def result(self, suffix, **arguments):
        """The result, on which both APIs must agree."""
        data = succeeded(self.admin.execute("ada", self.tool(suffix), arguments))["data"]
        call = {"tool": self.tool(suffix), "arguments": arguments}
        as_agent = self.agent.ok("POST", "/proxy/tools/execute", call)
        assert (as_agent["successful"], as_agent["data"]) == (True, data)
        return data

    def close(self):
        self.agent.close()
        self.admin.ok("DELETE", f"/api/v1/admin/plugins/{self.slug}")


@pytest.fixture
def peer(gateway, sdk):
    with closing(Peer(gateway, sdk.url)) as peer:
        yield peer


def as_sent(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


def test_the_sdks_server_is_listed_and_called(peer, sdk, era):
    with sdk_client(sdk.url, era, "unused") as direct:
        offered = direct.tools()
    order = {"id": 2**63 + 1, "item": 'Größe "L" 🎉'}

    tools = peer.listed()
    found = peer.result("FIND_ORDER", **order)
    picture = peer.result("TEST_IMAGE_CONTENT")
    located = peer.result("LOCATE", region=" Zürich")
    failed = peer.admin.execute("ada", peer.tool("TEST_ERROR_HANDLING"))

    assert {
        name: (tool["inputSchema"], tool.get("outputSchema")) for name, tool in tools.items()
    } == {name: (tool.input_schema, tool.output_schema) for name, tool in offered.items()}
    assert found["structuredContent"] == {"id": order["id"], "items": [order["item"]], "note": None}
    assert picture["content"] == [{"type": "image", "data": PICTURE, "mimeType": "image/png"}]
    assert located["content"][0]["text"] == " Zürich"
    assert (failed.status_code, failed.json()["data"]["isError"]) == (502, True)
    assert "intentionally" in failed.json()["error"]
    assert len(sdk.calls()) == 7
    assert sdk.calls()[0].message["params"]["arguments"] == order
    assert {call.headers["mcp-protocol-version"] for call in sdk.calls()} == {era}


def test_server_everything_is_listed_and_called(gateway, everything):
    with sdk_client(everything, LEGACY, "unused") as direct:
        offered = direct.tools()
        picture = as_sent(direct.call("get-tiny-image"))["content"]
        weather = direct.data("get-structured-content", location="Chicago")

    with closing(Peer(gateway, everything)) as peer:
        assert {name: tool["inputSchema"] for name, tool in peer.listed().items()} == {
            name: tool.input_schema for name, tool in offered.items()
        }
        assert peer.result("ECHO", message="Größe 🎉")["content"][0]["text"] == "Echo: Größe 🎉"
        assert peer.result("GET_TINY_IMAGE")["content"] == picture
        found = peer.result("GET_STRUCTURED_CONTENT", location="Chicago")

    assert "image" in [block["type"] for block in picture]
    assert found["structuredContent"] == weather
    assert "temperature" in weather


@pytest.mark.parametrize("era", [MODERN])
def test_a_warm_call_to_a_modern_server_is_one_request(peer, sdk):
    succeeded(peer.admin.execute("ada", peer.tool("TEST_SIMPLE_TEXT")))
    sdk.received.clear()

    succeeded(peer.admin.execute("ada", peer.tool("LOCATE"), {"region": "west"}))

    (request,) = sdk.received
    assert request.message["method"] == "tools/call"
    assert request.headers["mcp-param-region"] == "west"
