"""A gateway under a cap on its memory, with one plugin whose tools take anything."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import httpx

from harness.gateways import Gateway, LambdaStack, Serve
from harness.loopback import Reply, Request, http_client
from harness.upstream import Upstream

KB, MB = 1024, 1024 * 1024
EXECUTE = "/api/v1/tools/execute"
OWN_CLIENT = {"clientId": "own", "clientSecret": "fake-secret"}
# Each item costs 150 steps to check.
COSTLY = {"properties": {"items": {"items": {"allOf": [{"type": "integer"}] * 149}}}}
TOOLS = [
    {"slug": "EDGE_READ", "method": "GET", "path": "/", "description": "Find a needle."},
    {"slug": "EDGE_WRITE", "method": "POST", "path": "/"},
    {"slug": "EDGE_FORM", "method": "POST", "path": "/", "bodyType": "form"},
    {"slug": "EDGE_COSTLY", "method": "POST", "path": "/", "inputSchema": COSTLY},
    {
        "slug": "EDGE_FILES",
        "method": "POST",
        "path": "/",
        "bodyType": "multipart",
        "inputSchema": {"properties": {"files": {"items": {"type": "string"}}}},
        "bindings": {"files": {"file": True}},
    },
]


# A command's prefix. Threads' stacks count too, so their number must not follow the cores.
MEMORY_CAP = ["env", "TOKIO_WORKER_THREADS=2", "prlimit", f"--data={512 * MB}", "--core=0"]


def capped_serve(
    folder: Path, cleanup: ExitStack, timeout_ms: int = 28_000, launcher: Sequence[str] = ()
) -> Serve:
    """It dies if it asks for more than the cap."""
    launcher = [*MEMORY_CAP, *launcher]
    return Serve(folder, cleanup, log_level="info", timeout_ms=timeout_ms, launcher=launcher)


def past_their_memory(stack: LambdaStack) -> dict[str, int]:
    """The peak in MB of each function that Lambda would have ended. The emulator ends none."""
    past = {}
    for name, function in stack.functions.items():
        for pid in function.binary_pids():
            (peak,) = re.findall(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
            if int(peak) // KB >= function.spec.memory_mb:
                past[name] = int(peak) // KB
    return past


class Capped:
    """A gateway with the plugin `edge`, to which the user `ada` is connected."""

    def __init__(self, gateway: Gateway, cleanup: ExitStack) -> None:
        self.upstream = cleanup.enter_context(closing(Upstream()))
        self.gateway = gateway
        self.admin = gateway.admin
        self.http = cleanup.enter_context(
            http_client(base_url=self.admin.url, headers={"x-api-key": self.admin.key})
        )
        self.admin.install(self.plugin("edge", tools=TOOLS, proxy={"origins": [self.upstream.url]}))
        self.connection = self.admin.connect("ada", "edge", {"token": "fake-token"})["id"]

    def plugin(self, slug: str, **members: Any) -> dict[str, Any]:
        head = {"slug": slug, "name": "A plugin", "baseUrl": self.upstream.url}
        return head | {"authMethods": [{"type": "bearer"}]} | members

    def install_caller(self, slug: str, method: str, **members: Any) -> None:
        """A plugin with the one tool `SLUG_CALL`, which by default needs no connection."""
        tool = {"slug": f"{slug.upper()}_CALL", "method": method, "path": "/"}
        self.admin.install(
            self.plugin(slug, authMethods=[{"type": "none"}], tools=[tool]) | members
        )

    def call(self, tool: str, params: Any = None, **options: Any) -> httpx.Response:
        return self.admin.execute("ada", f"EDGE_{tool}", params, **options)

    def token(self, **limits: Any) -> dict[str, str]:
        """Headers that act as `ada`."""
        made = self.admin.ok("POST", "/api/v1/tokens", {"userId": "ada", **limits})
        return {"x-api-key": made["token"]}

    def answer_in_turn(self, *replies: Reply) -> None:
        waiting = iter(replies)

        def respond(request: Request) -> Reply:
            self.upstream.received.append(request)
            return next(waiting)

        self.upstream.respond = respond
