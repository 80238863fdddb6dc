"""API keys of each kind, and a token."""

from typing import Any

from harness.stored.scene import Notes, Scene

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
    "user": {"kind": "user", "userId": "guest", "fixedParams": {"MOCK_WRITE": {"text": "fixed"}}},
    "revoked": {},
}


def make(scene: Scene) -> Notes:
    admin = scene.admin
    keys = {name: admin.create_key(name=name, **options) for name, options in KEYS.items()}
    admin.ok("DELETE", f"/api/v1/admin/keys/{keys['revoked']['id']}")
    admin.ok("PATCH", "/api/v1/admin/settings", {"eventsKeyId": keys["readOnly"]["id"]})
    return {
        "adminKey": admin.key,
        "keys": {name: key["key"] for name, key in keys.items()},
        "token": admin.ok("POST", "/api/v1/tokens", {"userId": "bearer", "readOnly": True}),
    }
