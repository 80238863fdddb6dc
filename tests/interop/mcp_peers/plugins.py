"""A remote MCP server as a plugin."""

import uuid
from typing import Any

from harness.client import Client


def mcp_manifest(url: str, auth_type: str = "none") -> dict[str, Any]:
    slug = f"peer{uuid.uuid4().hex[:8]}"
    return {"slug": slug, "name": "Peer", "mcp": {"url": url}, "authMethods": [{"type": auth_type}]}


def install_synced(admin: Client, url: str) -> str:
    """Returns the plugin's slug."""
    plugin = mcp_manifest(url)
    admin.install(plugin)
    synced = admin.ok("POST", f"/api/v1/admin/plugins/{plugin['slug']}/sync", {"approve": True})
    assert not synced.get("warnings"), synced
    return str(plugin["slug"])


def tools_by_name(client: Client, plugin: str, **query: str) -> dict[str, Any]:
    listed = client.ok("GET", "/api/v1/tools", plugin=plugin, **query)
    return {tool["name"]: tool for tool in listed["tools"]}


def agent_of(admin: Client) -> Client:
    key = {"kind": "agent", "name": "test", "agentId": uuid.uuid4().hex}
    return admin.with_key(admin.ok("POST", "/api/v1/admin/keys", key)["key"])
