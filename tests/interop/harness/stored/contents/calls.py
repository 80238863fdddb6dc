"""A file, and calls that have been answered or held."""

from harness.client import Client
from harness.loopback import Reply
from harness.stored.scene import Notes, Scene
from harness.stored.services import Services
from harness.stored.views import abridged

NOTE = "A note in a file."


def make(scene: Scene, agent_key: str) -> Notes:
    admin = scene.admin
    file = admin.put_file(NOTE.encode(), "text/plain", agentId="helper")
    return {
        "file": {"ref": file, "text": NOTE},
        "keyedCalls": _call_with_keys(admin, scene.services),
        "approvals": _hold_calls(admin, admin.with_key(agent_key)),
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
