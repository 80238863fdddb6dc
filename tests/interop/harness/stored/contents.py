"""Fills a gateway with every kind of record, through its API, and notes what to expect of it."""

import time
from typing import Any

from harness.client import Client, succeeded
from harness.gateways import Gateway
from harness.halfway import leave_for_provider
from harness.loopback import Reply
from harness.manifests import manifest, renamed
from harness.provider import sign_in
from harness.stored.services import FAKE, Services
from harness.stored.views import abridged, view

Notes = dict[str, Any]

BACK = "https://app.example/back"
NOTE = "A note in a file."
TYPED_CREDENTIALS = {
    "bearer": {"token": f"{FAKE}-token"},
    "api_key": {"apiKey": f"{FAKE}-key"},
    "basic": {"username": "ada", "password": f"{FAKE}-password"},
    "oauth2_client_credentials": {"clientId": "own", "clientSecret": FAKE},
    "none": {},
}
KEYS: dict[str, dict[str, Any]] = {
    "admin": {"kind": "admin"},
    "decider": {"canApprove": True},
    "limited": {
        "plugins": ["mock"],
        "allowTools": ["*_READ", "*_WRITE"],
        "denyTools": ["*_WRITE"],
        "proxy": False,
        "expiresAt": "2100-01-01T00:00:00Z",
    },
    "readOnly": {"readOnly": True},
    "rated": {"rateLimit": 2},
    "agent": {"kind": "agent", "agentId": "helper", "requireApproval": "write"},
    "revoked": {},
}


def fill(gateway: Gateway, admin: Client, services: Services) -> Notes:
    _install_plugins(admin, services)
    keys = {name: admin.create_key(name=name, **options) for name, options in KEYS.items()}
    admin.ok("DELETE", f"/api/v1/admin/keys/{keys['revoked']['id']}")
    gateway.settle()

    notes: Notes = {"adminKey": admin.key, "keys": {name: keys[name]["key"] for name in keys}}
    notes["connections"] = _connect(admin, services)
    notes["links"] = _leave_links(admin)
    notes["refreshTokens"] = sorted(services.provider.refresh_tokens)
    notes["token"] = admin.ok("POST", "/api/v1/tokens", {"userId": "bearer", "readOnly": True})
    notes["file"] = {"ref": admin.put_file(NOTE.encode(), "text/plain", agentId="helper")}
    notes["file"]["text"] = NOTE
    notes["keyedCalls"] = _call_with_keys(admin, services)
    notes["approvals"] = _hold_calls(admin, admin.with_key(keys["agent"]["key"]))
    settings = {
        "redirectOrigins": ["https://app.example"],
        "confirmUrl": "https://app.example/confirm",
        "approvalTtlSeconds": 7200,
        "eventsKeyId": keys["readOnly"]["id"],
    }
    admin.ok("PATCH", "/api/v1/admin/settings", settings)
    # Last, since a rate limit remembers only a minute.
    succeeded(admin.with_key(keys["rated"]["key"]).execute("bearer", "MOCK_READ"))
    notes["time"] = int(time.time()) + 1
    notes["views"] = {target: view(admin, target) for target in _targets(admin, notes)}
    return notes


def _install_plugins(admin: Client, services: Services) -> None:
    mock, provider = manifest("mock", services.upstream.url), services.provider
    own_client = {"type": "oauth2_client_credentials", "tokenUrl": provider.method["tokenUrl"]}
    typed = [method for method in mock["authMethods"] if method["type"] != "oauth2"]
    admin.install(mock | {"authMethods": typed})
    admin.install(
        mock
        | {
            "authMethods": [*typed, own_client, {"type": "none"}],
            "config": {"site": {"label": "Site", "default": "main"}},
            "headers": {"X-Site": "{site}"},
        }
    )
    admin.ok("PUT", "/api/v1/admin/plugins/mock", mock | {"description": "Still a draft."})
    provider.install(admin, "signin", services.upstream.url)

    # Long descriptions fill several pieces, and compress to almost nothing.
    tools = [
        {"slug": f"WIDE_{n}", "method": "GET", "path": f"/{n}", "description": f"{word} " * 20_000}
        for n, word in enumerate(["apple", "birch", "cedar", "daisy", "elder", "fungi", "grape"])
    ]
    admin.install(renamed(mock, "wide") | {"authMethods": [{"type": "none"}], "tools": tools})

    admin.install(renamed(mock, "idle"))
    admin.ok("PATCH", "/api/v1/admin/plugins/idle", {"status": "inactive"})
    admin.install(services.mcp.manifest("remote", {"type": "mcp_oauth"}))


def _connect(admin: Client, services: Services) -> Notes:
    """Each user is named after an auth type."""
    made = {
        kind: admin.connect(kind, "mock", given, authType=kind, label="Work", config={"site": kind})
        for kind, given in TYPED_CREDENTIALS.items()
    }
    admin.ok("PUT", f"/api/v1/agents/helper/connections/{made['bearer']['id']}")
    sign_in(admin.link("oauth2", "signin", redirectUrl=BACK), [])
    remote = sign_in(admin.link("mcp_oauth", "remote", redirectUrl=BACK), [], "mcp_oauth")
    sync = {"connectionId": remote["connectionId"], "approve": True}
    admin.ok("POST", "/api/v1/admin/plugins/remote/sync", sync)

    calls = {kind: {"userId": kind, "tool": "MOCK_READ"} for kind in made}
    calls["oauth2"] = {"userId": "oauth2", "tool": "SIGNIN_READ"}
    calls["mcp_oauth"] = {"userId": "mcp_oauth", "tool": "REMOTE_GREET"}
    calls["lent"] = {"agentId": "helper", "tool": "MOCK_READ"}
    return {
        name: {"call": call, "sent": services.sent_for(admin, call)} for name, call in calls.items()
    }


def _leave_links(admin: Client) -> Notes:
    """One at each stage, for a user of that name."""
    unopened = admin.link("unopened", "signin", redirectUrl=BACK)
    return {
        "unopened": unopened.removeprefix(admin.url),
        "begun": leave_for_provider(admin.link("begun", "signin", redirectUrl=BACK)),
        "unconfirmed": sign_in(
            admin.link("unconfirmed", "signin", redirectUrl=BACK, confirm=True), []
        ),
    }


def _call_with_keys(admin: Client, services: Services) -> list[Notes]:
    replies = {
        "small": Reply(201, b'{"id":123456789012345678901234567890}'),
        "refused": Reply(500, b'{"error":"broken"}'),
        # Past 64 KB, so that it lies in the file store.
        "large": Reply(body=b'"%s"' % (b"x" * 66_000)),
    }
    calls = []
    for key, services.upstream.reply in replies.items():
        call = {"userId": "bearer", "tool": "MOCK_WRITE", "idempotencyKey": key}
        body = call | {"params": {"text": key, "amount": 0.5}}
        reply = admin.request("POST", "/api/v1/tools/execute", body)
        calls.append({"call": body, "reply": abridged(reply.json())})
    services.upstream.reset()
    return calls


def _hold_calls(admin: Client, agent: Client) -> Notes:
    held = {}
    for fate in ("approve", "deny", "wait"):
        call = {"tool": "MOCK_WRITE", "params": {"text": fate}, "idempotencyKey": fate}
        approval = agent.ok("POST", "/api/v1/tools/execute", call)["approvalId"]
        if fate != "wait":
            admin.ok("POST", f"/api/v1/approvals/{approval}", {"decision": fate})
        held[fate] = {"id": approval, "call": call}
    return held


def _targets(admin: Client, notes: Notes) -> list[str]:
    plugins = admin.ok("GET", "/api/v1/admin/plugins")["plugins"]
    paths = [f"admin/plugins/{plugin['slug']}" for plugin in plugins]
    users = [*TYPED_CREDENTIALS, "oauth2", "mcp_oauth", "unconfirmed"]
    targets = [
        *("plugins", "tools", "approvals", "executions?limit=100", "executions?userId=bearer"),
        *("admin/keys", "admin/settings", "admin/plugins/signin/oauth-client"),
        *(
            f"{path}?revision={number + 1}"
            for path in paths
            for number in range(len(admin.ok("GET", f"/api/v1/{path}")["revisions"]))
        ),
        *(f"connections?userId={user}" for user in users),
        "connections?agentId=helper",
        *(f"approvals/{approval['id']}" for approval in notes["approvals"].values()),
        *(f"executions/{keyed['reply']['executionId']}" for keyed in notes["keyedCalls"]),
    ]
    return [f"/api/v1/{target}" for target in targets]
