"""The requests that are measured, and what a right reply to each contains."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

TOKEN = "upstream-token"
PARAMS = {"text": "A short note."}
UPSTREAM_BODY = json.dumps(
    {"notes": [{"id": 1000 + n, "text": "x" * 80} for n in range(10)]}, separators=(",", ":")
)
EXECUTED = ['"success":true', UPSTREAM_BODY]
# An MCP result holds the body as text, and so inside a JSON string.
CALLED_BY_MCP = [json.dumps(UPSTREAM_BODY)[1:-1]]
FOUND = ['"tools":[{', '"inputSchema"']
MCP_HEADERS = {
    "accept": "application/json, text/event-stream",
    "mcp-protocol-version": "2025-11-25",
}


@dataclass(frozen=True)
class Call:
    method: str
    target: str
    body: str = ""


def user(number: int) -> str:
    return f"user_{number:06}"


def post(target: str, body: Any) -> Call:
    return Call("POST", target, json.dumps(body))


def execute(tool: str, user_number: int = 0) -> Call:
    body = {"userId": user(user_number), "tool": tool, "params": PARAMS}
    return post("/api/v1/tools/execute", body)


def search(query: str) -> Call:
    return Call("GET", f"/api/v1/tools/search?{urlencode({'q': query})}")


def mcp_call(tool: str, arguments: dict[str, Any]) -> Call:
    params = {"name": tool, "arguments": arguments}
    return post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})


def check(who: str, status: int, body: str, expected: list[str]) -> None:
    if status != 200 or not all(text in body for text in expected):
        raise SystemExit(f"{who} gave a wrong reply: {status} {body[:500]}")
