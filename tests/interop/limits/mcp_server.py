"""An MCP server of 2025 that only lists tools."""

import json
from collections.abc import Callable
from typing import Any

from harness.loopback import Reply, Request
from harness.mock_mcp import RESULTS
from limits.edges import compact


def tool(name: str, **members: Any) -> dict[str, Any]:
    return {"name": name, "inputSchema": {"type": "object"}, **members}


def lister(pages: list[list[Any]]) -> Callable[[Request], Reply]:
    def respond(request: Request) -> Reply:
        message = json.loads(request.body or "{}")
        if "id" not in message:
            return Reply(202, b"")
        answer = {"error": {"code": -32601, "message": "No such method"}}
        if message["method"] == "initialize":
            answer = {"result": RESULTS["initialize"]}
        if message["method"] == "tools/list":
            number = int(message.get("params", {}).get("cursor", 0))
            more = {"nextCursor": str(number + 1)} if number + 1 < len(pages) else {}
            answer = {"result": {"tools": pages[number], **more}}
        return Reply(body=compact({"jsonrpc": "2.0", "id": message["id"], **answer}))

    return respond


def plugin_of(slug: str, url: str) -> dict[str, Any]:
    return {"slug": slug, "name": "Remote", "authMethods": [{"type": "none"}], "mcp": {"url": url}}
