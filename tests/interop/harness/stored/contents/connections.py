"""Connections of each auth type and in each state, and links on the way to one."""

from contextlib import suppress
from datetime import datetime

from harness.client import Client
from harness.halfway import leave_for_provider
from harness.provider import sign_in
from harness.stored.scene import Notes, Scene
from harness.stored.services import FAKE, Services

BACK = "https://app.example/back"
TYPED_CREDENTIALS = {
    "bearer": {"token": f"{FAKE}-token"},
    "api_key": {"apiKey": f"{FAKE}-key"},
    "basic": {"username": "ada", "password": f"{FAKE}-password"},
    "oauth2_client_credentials": {"clientId": "own", "clientSecret": FAKE},
    "secrets": {"appId": f"{FAKE}-id", "appKey": f"{FAKE}-key"},
    "none": {},
}


def leave_idle(scene: Scene) -> tuple[str, int]:
    """Returns its refresh token, and the second at which a job will renew it."""
    token = scene.services.provider.new_token()
    scene.admin.connect("idler", "strict", {"accessToken": f"{FAKE}-idle", "refreshToken": token})
    (job,) = scene.admin.ok("GET", "/api/v1/admin/jobs", kind="keep_alive")["jobs"]
    return token, int(datetime.fromisoformat(job["dueAt"]).timestamp())


def make(scene: Scene) -> Notes:
    admin, services = scene.admin, scene.services
    # Each user is named after an auth type.
    made = {
        kind: admin.connect(kind, "mock", given, authType=kind, label="Work", config={"site": kind})
        for kind, given in TYPED_CREDENTIALS.items()
    }
    shared = made["bearer"]["id"]
    admin.ok("PUT", f"/api/v1/agents/helper/connections/{shared}")
    terms = {"userId": "guest", "allowTools": ["MOCK_WRITE"]}
    admin.ok("POST", f"/api/v1/connections/{shared}/grants", terms)
    _sign_in_everywhere(scene)
    named = admin.connect("named", "mock", TYPED_CREDENTIALS["bearer"], externalId="crm-7")
    abandoned = sign_in(admin.link("abandoned", "strict", redirectUrl=BACK, confirm=True), [])
    return {
        "connections": _note_what_each_sends(admin, services),
        "grantedConnection": shared,
        "namedConnection": named["id"],
        "abandonedConnection": abandoned["connectionId"],
        "links": _leave_links(admin),
    }


def _sign_in_everywhere(scene: Scene) -> None:
    admin = scene.admin
    sign_in(admin.link("oauth2", "signin", redirectUrl=BACK), [])
    sign_in(admin.link("pinned", "pinned", redirectUrl=BACK), [], "mcp_oauth")
    with scene.services.provider.without_clients(), suppress(KeyError):
        sign_in(admin.link("lost", "lost", redirectUrl=BACK), [], "mcp_oauth")
    remote = sign_in(admin.link("mcp_oauth", "remote", redirectUrl=BACK), [], "mcp_oauth")
    sync = {"connectionId": remote["connectionId"], "approve": True}
    admin.ok("POST", "/api/v1/admin/plugins/remote/sync", sync)
    scene.settle()


def _note_what_each_sends(admin: Client, services: Services) -> Notes:
    calls = {kind: {"userId": kind, "tool": "MOCK_READ"} for kind in TYPED_CREDENTIALS}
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
