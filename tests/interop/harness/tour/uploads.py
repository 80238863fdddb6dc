"""A manifest that goes through the file store, as a large one must."""

import json

from harness.gateways import Gateway
from harness.loopback import http_client
from harness.upstream import Upstream


def visit(gateway: Gateway, upstream: Upstream, slug: str) -> None:
    plugin = {"slug": slug, "name": slug, "baseUrl": upstream.url}
    content = json.dumps(plugin | {"authMethods": [{"type": "bearer"}]}).encode()
    staged = gateway.admin.ok("POST", "/api/v1/admin/uploads", {"size": len(content)})
    with http_client() as keyless:
        keyless.put(staged["uploadUrl"], content=content).raise_for_status()
    gateway.admin.ok("PUT", f"/api/v1/admin/plugins/{slug}", upload=staged["id"])
