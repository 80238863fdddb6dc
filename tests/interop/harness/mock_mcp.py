"""The least MCP server that has one tool, and leads to a provider that registers clients."""

import json
from typing import Any

from harness.loopback import Reply, Request, Server
from harness.provider import Provider

RESULTS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "mock", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "greet", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": "Hello"}]},
}


def _json(body: Any, status: int = 200) -> Reply:
    return Reply(status, json.dumps(body).encode())


class MockMcp(Server):
    def __init__(self, provider: Provider) -> None:
        self._provider = provider
        super().__init__(self._answer)

    def manifest(self, slug: str, method: dict[str, Any]) -> dict[str, Any]:
        return {"slug": slug, "name": slug, "mcp": {"url": self.url}, "authMethods": [method]}

    def _answer(self, request: Request) -> Reply:
        if request.target == "/.well-known/oauth-protected-resource":
            return _json({"resource": self.url, "authorization_servers": [self._provider.url]})
        if "authorization" not in request.headers:
            return Reply(401)
        if request.method != "POST":
            return Reply(405)
        message = json.loads(request.body)
        if "id" not in message:
            return Reply(202, b"")
        frame = {"jsonrpc": "2.0", "id": message["id"]}
        if message["method"] not in RESULTS:
            return _json(frame | {"error": {"code": -32601, "message": "No such method"}})
        return _json(frame | {"result": RESULTS[message["method"]]})
