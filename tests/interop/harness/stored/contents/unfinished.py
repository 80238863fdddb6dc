"""Work that a gateway has taken on, and that the next release has to finish."""

from functools import partial

from harness.client import succeeded
from harness.feed import send_hook
from harness.gateways import LambdaStack
from harness.jobs import sweep
from harness.processes import eventually
from harness.stored.interruptions import failing_to_delete_revisions, hang_at
from harness.stored.scene import Notes, Scene
from harness.stored.services import FAKE

LEAVERS_TOKEN = f"{FAKE}-leaver"


def _queue_a_write(scene: Scene, text: str) -> str:
    queued = scene.admin.execute("bearer", "MOCK_WRITE", {"text": text}, **{"async": True})
    return str(succeeded(queued)["executionId"])


def begin_a_call(scene: Scene) -> str:
    """Returns the id of a write that has reached its service, and gets no answer."""
    executions = []

    def begin() -> None:
        executions.append(_queue_a_write(scene, "begun"))
        if isinstance(scene.gateway, LambdaStack):
            sweep(scene.gateway)

    hang_at(scene, scene.services.upstream, begin)
    return eventually(lambda: executions, "the call to be queued")[0]


def leave_jobs(scene: Scene) -> Notes:
    """A queued call, a notice, an early poll, and the removal of a plugin."""
    admin, feed = scene.admin, scene.services.feed
    queued = _queue_a_write(scene, "queued")
    hook = f"{admin.url}/hooks/apps/app"
    assert send_hook(hook, FAKE, feed.publish("unsent"), topic="news") == 200

    path = "/api/v1/admin/plugins/removed"
    plugin = admin.ok("GET", path)["id"]
    with failing_to_delete_revisions(scene.gateway):
        assert admin.request("DELETE", path).status_code == 503
    return {"queuedCall": queued, "feedItems": feed.items, "removedPlugin": plugin}


def begin_an_erasure(scene: Scene) -> None:
    """It marks the user's connection as erased, and waits for the provider to revoke it."""
    admin = scene.admin
    admin.connect("leaver", "signin", {"accessToken": LEAVERS_TOKEN})
    admin.put_file(b"Soon gone.", "text/plain", userId="leaver")
    erase = partial(admin.request, "DELETE", "/api/v1/users", userId="leaver")
    hang_at(scene, scene.services.provider, erase)
