"""The two requests that an agent loop makes of Toolgate."""

import os
from typing import Any

import httpx

USER = os.environ["TOOLGATE_USER"]
gateway = httpx.Client(
    base_url=os.environ.get("TOOLGATE_URL", "http://127.0.0.1:8787"),
    headers={"authorization": f"Bearer {os.environ['TOOLGATE_KEY']}"},
    timeout=35,
)


def find_tools(task: str, provider_format: str) -> Any:
    """The tools that best fit the task, as the provider takes them."""
    query = {"q": task, "userId": USER, "format": provider_format}
    return gateway.get("/api/v1/tools/search", params=query).raise_for_status().json()["tools"]


def execute(call_id: str, tool: str, arguments: object) -> tuple[bool, str]:
    """Whether it succeeded, and what to tell the model. An error says how to mend the call."""
    call = {"userId": USER, "tool": tool, "params": arguments}
    options = {"idempotencyKey": call_id, "maxBytes": 20_000}
    reply = gateway.post("/api/v1/tools/execute", json=call | options)
    return reply.json().get("success", False), reply.text
