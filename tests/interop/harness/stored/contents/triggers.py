"""A trigger of each kind, and the webhooks that hear of them."""

from harness.feed import send_hook
from harness.loopback import Reply
from harness.stored.scene import Notes, Scene
from harness.stored.services import FAKE

WEBHOOKS = "/api/v1/admin/webhooks"
TRIGGERS: dict[str, Notes] = {
    "polled": {"type": "FEED_NEW_ITEM"},
    "hooked": {"type": "FEED_ITEM_SENT"},
    "routed": {"type": "APP_ITEM_SENT"},
    "woken": {"type": "APP_NEW_ITEM", "params": {"topic": "news"}},
}


def make(scene: Scene) -> Notes:
    admin, feed = scene.admin, scene.services.feed
    webhooks = {
        "steady": _add_webhook(scene, "steady", "trigger.fired", "execution.finished"),
        "failing": _add_webhook(scene, "failing", "webhook.test"),
    }
    scene.settle()
    for plugin in ("feed", "app"):
        admin.connect("watcher", plugin, {"token": f"{FAKE}-watcher"}, verify=True)
    feed.publish("before")
    triggers = {
        name: admin.ok("POST", "/api/v1/triggers", {"userId": "watcher", **body})["id"]
        for name, body in TRIGGERS.items()
    }

    item, (hook,) = feed.publish("fired"), feed.hooks.values()
    assert admin.ok("POST", f"/api/v1/triggers/{triggers['polled']}/poll") == {"fired": 1}
    assert send_hook(hook["url"], hook["secret"], item) == 200
    scene.finish_due_jobs()
    _fail_once(scene, webhooks["failing"])
    return {"webhooks": webhooks, "triggers": triggers, "feedHooks": feed.hooks}


def _add_webhook(scene: Scene, name: str, *events: str) -> Notes:
    body = {"url": f"{scene.services.receiver.url}/{name}", "events": events}
    made = scene.admin.ok("POST", WEBHOOKS, body)
    return {"id": made["id"], "secrets": [made["secret"]]}


def _fail_once(scene: Scene, webhook: Notes) -> None:
    """Its secret is rotated too, so the next attempt is signed with both."""
    admin, path = scene.admin, f"{WEBHOOKS}/{webhook['id']}"
    scene.services.receiver.reply = Reply(500)
    admin.ok("POST", f"{path}/test")
    scene.finish_due_jobs()
    webhook["secrets"].append(admin.ok("POST", f"{path}/rotate-secret")["secret"])
