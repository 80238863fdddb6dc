"""Plugins, with their revisions, clients, overlays and vectors."""

from harness.client import Client
from harness.manifests import manifest, renamed
from harness.stored.scene import Notes, Scene
from harness.stored.services import FAKE, Services

NAMED_SECRETS = {
    "type": "secrets",
    "fields": {"appId": {"label": "Id"}, "appKey": {"label": "Key"}},
    "headers": {"Authorization": "Key {appId}:{appKey}"},
}
OVERLAY = {
    "add": [{"slug": "TAILORED_OWN", "method": "GET", "path": "/own"}],
    "change": {"TAILORED_READ": {"path": "/changed"}},
    "remove": ["TAILORED_UPLOAD"],
}
LONGEST_PAUSE_SECONDS = 15 * 60


def install(scene: Scene) -> None:
    admin, services = scene.admin, scene.services
    mock = manifest("mock", services.upstream.url)
    _install_mock(admin, services, mock)
    _install_wide(admin, mock)
    _install_with_oauth(admin, services, mock)

    for slug in ("idle", "removed", "tailored"):
        admin.install(renamed(mock, slug))
    admin.ok("PATCH", "/api/v1/admin/plugins/idle", {"status": "inactive"})
    admin.ok("PUT", "/api/v1/admin/plugins/tailored/overlay", OVERLAY)
    admin.ok("POST", "/api/v1/admin/plugins/tailored/review", {"reviewStatus": "approved"})

    admin.install(services.feed.plugin("feed"))
    admin.install(services.feed.app_plugin("app"))
    admin.ok("PUT", "/api/v1/admin/plugins/app/hook-secret", {"secret": FAKE})


def _install_mock(admin: Client, services: Services, mock: Notes) -> None:
    token_url = services.provider.method["tokenUrl"]
    own_client = {"type": "oauth2_client_credentials", "tokenUrl": token_url}
    typed = [method for method in mock["authMethods"] if method["type"] != "oauth2"]
    admin.install(mock | {"authMethods": typed})
    admin.install(
        mock
        | {
            "authMethods": [*typed, own_client, NAMED_SECRETS, {"type": "none"}],
            "config": {"site": {"label": "Site", "default": "main"}},
            "headers": {"X-Site": "{site}"},
        }
    )
    admin.ok("PUT", "/api/v1/admin/plugins/mock", mock | {"description": "Still a draft."})


def _install_wide(admin: Client, mock: Notes) -> None:
    """Long descriptions fill several pieces, and compress to almost nothing."""
    # The second revision borrows every piece but the last.
    for last in ("gourd", "grape"):
        words = ["apple", "birch", "cedar", "daisy", "elder", "fungi", last]
        tools = [
            {"slug": f"WIDE_{n}", "method": "GET", "path": f"/{n}"}
            | {"description": f"{word} " * 20_000}
            for n, word in enumerate(words)
        ]
        admin.install(renamed(mock, "wide") | {"authMethods": [{"type": "none"}], "tools": tools})


def _install_with_oauth(admin: Client, services: Services, mock: Notes) -> None:
    provider = services.provider
    provider.install(admin, "signin", services.upstream.url)
    revoke = {"url": f"{provider.url}/revoke", "onlyThatToken": True}
    method = provider.method | {"revoke": revoke, "idleDays": 2}
    admin.install(renamed(mock, "strict") | {"authMethods": [method]})
    for slug in ("remote", "lost", "pinned"):
        admin.install(services.mcp.manifest(slug, {"type": "mcp_oauth"}))
    for slug in ("strict", "pinned"):
        admin.set_client(slug, provider.client)


def embed(scene: Scene) -> Notes:
    """The job for one more plugin fails for good, which takes hours on the gateway's clock."""
    admin, model = scene.admin, scene.services.model
    setting = {"url": f"{model.url}/v1/embeddings", "model": "letters", "apiKey": FAKE}
    admin.ok("PATCH", "/api/v1/admin/settings", {"embeddings": setting})
    scene.finish_due_jobs()

    model.is_down = True
    admin.install(renamed(manifest("mock", scene.services.upstream.url), "unembedded"))
    for _ in range(12):
        scene.finish_due_jobs()
        scene.set_time(scene.now + LONGEST_PAUSE_SECONDS)
    model.is_down = False
    (failed,) = admin.ok("GET", "/api/v1/admin/jobs", state="failed")["jobs"]
    return {"failedJob": failed["id"]}
