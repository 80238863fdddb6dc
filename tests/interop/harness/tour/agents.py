"""An agent with a lent connection, a token with tool limits, and files on each surface."""

from harness.client import Client
from harness.gateways import Gateway
from harness.loopback import Reply
from harness.manifests import manifest, renamed
from harness.tour.basics import CREDENTIALS
from harness.upstream import Upstream

NOTE = b"A note in a file."
TOO_LARGE_TO_INLINE = Reply(body=b"\xff" * 5 * 1024 * 1024, headers={"content-type": "image/png"})


def visit(gateway: Gateway, upstream: Upstream, slug: str) -> list[str]:
    """Returns the key and the token that it made."""
    admin, user = gateway.admin, f"{slug}-user"
    admin.install(
        renamed(manifest("mock", upstream.url), slug) | {"proxy": {"origins": [upstream.url]}}
    )
    key = admin.create_key("agent", agentId=slug)["key"]
    admin.transcript.pop()
    agent = admin.with_key(key)
    token = agent.ok("POST", "/api/v1/tokens", {"denyTools": ["*_READ"]})["token"]
    admin.transcript.pop()
    connection = admin.connect(user, slug, CREDENTIALS["bearer"])
    admin.ok("PUT", f"/api/v1/agents/{slug}/connections/{connection['id']}")
    gateway.settle()

    upstream.reset()
    agent.ok("POST", "/proxy/tools/proxy", {"toolkit": slug, "method": "GET", "url": upstream.url})
    limited = admin.with_key(token)
    _look_around(limited, slug)
    _send_files(limited, upstream, slug)

    admin.ok("POST", "/api/v1/tokens", {"userId": user})
    admin.put_file(NOTE, "text/plain", userId=user)
    admin.ok("DELETE", "/api/v1/users", userId=user)
    assert agent.ok("GET", "/proxy/tools/connections")["connections"] == []
    admin.ok("DELETE", f"/api/v1/admin/plugins/{slug}")
    return [key, token]


def _look_around(agent: Client, slug: str) -> None:
    agent.ok("GET", "/api/v1/plugins")
    agent.ok("GET", "/api/v1/executions")
    agent.ok("GET", "/api/v1/tools/search", q="note")
    agent.ok("GET", "/proxy/tools/connections")
    agent.ok("GET", "/proxy/tools/search", keywords="note")
    agent.ok("GET", f"/proxy/tools/toolkit/{slug}")
    agent.ok("GET", f"/proxy/tools/toolkit/{slug}/search", q="note")
    agent.ok("POST", "/proxy/tools/auth", {"toolkit": slug})
    agent.mcp("search_tools", {"query": "note"})
    agent.mcp("get_tool", {"tool": f"{slug.upper()}_WRITE"})
    agent.mcp("list_connections", {})
    agent.mcp("connect", {"plugin": slug})


def _send_files(agent: Client, upstream: Upstream, slug: str) -> None:
    tool, params = f"{slug.upper()}_UPLOAD", {"file": agent.upload("note.txt", NOTE)["ref"]}
    upstream.reset()
    upstream.reply = TOO_LARGE_TO_INLINE

    call = {"tool": tool, "arguments": params}
    assert agent.ok("POST", "/proxy/tools/execute", call)["successful"]
    agent.mcp("execute_tool", {"tool": tool, "params": params})

    assert [sent.body for sent in upstream.received] == [NOTE, NOTE]
