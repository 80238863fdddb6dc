"""Fills a gateway with every kind of record, through its API, and notes what to expect of it."""

import time

from harness.client import Client, succeeded
from harness.stored.contents import calls, connections, keys, people, plugins, triggers, unfinished
from harness.stored.interruptions import ending_in_a_crash
from harness.stored.scene import Notes, Scene
from harness.stored.views import view

SETTINGS = {
    "redirectOrigins": ["https://app.example"],
    "confirmUrl": "https://app.example/confirm",
    "approvalTtlSeconds": 7200,
}
# Past a job's lease, and short of the first record's expiry.
ALL_DUE_SECONDS = 45


def fill(scene: Scene) -> Notes:
    """The gateway is dead afterwards."""
    admin = scene.admin
    plugins.install(scene)
    notes = plugins.embed(scene)
    scene.settle()
    notes["idleGrant"], renewal_due = connections.leave_idle(scene)

    # Even, so that this second and the next lie in the same window for waking a poll.
    opening = (renewal_due - ALL_DUE_SECONDS // 2) // 2 * 2
    scene.set_time(opening)
    notes |= {"time": opening, "allDueAt": opening + ALL_DUE_SECONDS}
    notes |= keys.make(scene)
    notes |= connections.make(scene)
    notes |= calls.make(scene, notes["keys"]["agent"])
    notes |= people.make(scene)
    notes |= triggers.make(scene)
    admin.ok("PATCH", "/api/v1/admin/settings", SETTINGS)
    succeeded(admin.with_key(notes["keys"]["rated"]).execute("bearer", "MOCK_READ"))
    notes["refreshTokens"] = sorted(scene.services.provider.refresh_tokens)

    # A second on, so that no job is due until a test moves the date.
    scene.set_time(opening + 1)
    notes["begunCall"] = unfinished.begin_a_call(scene)
    with ending_in_a_crash(scene.gateway):
        notes |= unfinished.leave_jobs(scene)
        scene.settle()
        notes["views"] = {target: view(admin, target) for target in _targets(admin, notes)}
        # Last, since it waits only seconds for the provider.
        unfinished.begin_an_erasure(scene)
    return notes


def _targets(admin: Client, notes: Notes) -> list[str]:
    installed = admin.ok("GET", "/api/v1/admin/plugins")["plugins"]
    paths = [f"admin/plugins/{plugin['slug']}" for plugin in installed]
    users = [*connections.TYPED_CREDENTIALS, "oauth2", "mcp_oauth", "unconfirmed", "guest", "named"]
    before_the_erasure = time.strftime("%Y-%m-%dT%H:%M:%S.5Z", time.gmtime(notes["time"]))
    targets = [
        *("plugins", "tools", "approvals", "executions?limit=100", "executions?userId=bearer"),
        *("admin/keys", "admin/settings", "admin/plugins/signin/oauth-client"),
        *("admin/sign-in", "admin/webhooks", "admin/jobs?state=failed"),
        *("admin/plugins/tailored/overlay", f"admin/audit?limit=100&until={before_the_erasure}"),
        *(
            f"{path}?revision={number + 1}"
            for path in paths
            for number in range(len(admin.ok("GET", f"/api/v1/{path}")["revisions"]))
        ),
        *(f"connections?userId={user}" for user in users),
        "connections?agentId=helper",
        f"connections/{notes['grantedConnection']}/grants",
        *(f"approvals/{approval['id']}" for approval in notes["approvals"].values()),
        *(f"executions/{keyed['reply']['executionId']}" for keyed in notes["keyedCalls"]),
        *(f"admin/webhooks/{webhook['id']}/deliveries" for webhook in notes["webhooks"].values()),
        *(
            f"triggers/{each}{part}"
            for each in notes["triggers"].values()
            for part in ("", "/events")
        ),
    ]
    return [f"/api/v1/{target}" for target in targets]
