"""MCP servers as plugins: every function that reaches one may have to renew a token first."""

from harness.gateways import Gateway
from harness.mock_mcp import MockMcp
from harness.provider import Provider, sign_in


def visit(gateway: Gateway, provider: Provider, server: MockMcp, slug: str) -> None:
    admin, registering = gateway.admin, f"{slug}own"
    admin.install(server.manifest(slug, provider.method))
    admin.set_client(slug, provider.client)
    admin.install(server.manifest(registering, {"type": "mcp_oauth"}))
    gateway.settle()

    def connect_expired(user: str) -> str:
        expired = {"accessToken": "expired", "expiresAt": "2020-01-01T00:00:00Z"}
        return str(
            admin.connect(user, slug, expired | {"refreshToken": provider.new_token()})["id"]
        )

    tool = f"{slug.upper()}_GREET"
    syncing, *_ = map(connect_expired, ["syncing", "listing", "calling"])
    (listed,) = admin.ok("GET", "/api/v1/tools", plugin=slug, userId="listing")["tools"]
    assert listed["slug"] == tool
    admin.mcp("execute_tool", {"tool": tool}, user="calling")
    admin.ok("POST", f"/api/v1/admin/plugins/{slug}/sync", {"connectionId": syncing})
    assert provider.refreshes == 3
    admin.ok("DELETE", f"/api/v1/admin/plugins/{slug}")

    admin.ok("GET", "/oauth/client-metadata.json")
    # The second registration stays, for a key rotation to move.
    for user in ("first", "second"):
        admin.ok("DELETE", f"/api/v1/admin/plugins/{registering}/oauth-client")
        link = admin.link(user, registering, redirectUrl="https://app.example/back")
        assert "connectionId" in sign_in(link, admin.transcript, "mcp_oauth")
        admin.ok("DELETE", "/api/v1/users", userId=user)
