"""A gateway whose date stands still, among the services that its records name."""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

from harness import gateways
from harness.client import Client
from harness.clock import Clock
from harness.gateways import Gateway, LambdaStack, Serve
from harness.jobs import stored_jobs, sweep_on_schedule
from harness.processes import eventually
from harness.stored.lasting_aws import LastingAws
from harness.stored.services import GATEWAY_PORT, FixedApiGateway, Services
from harness.wrapped import started_through

Notes = dict[str, Any]

# So that `serve` goes by the data folder's own admin key.
NO_GIVEN_KEY = ["env", "-u", "TOOLGATE_ADMIN_KEY"]
# `Serve` always asks for port 0.
AT_GATEWAY_PORT = ["bash", "-c", f'exec "${{@/#127.0.0.1:0/127.0.0.1:{GATEWAY_PORT}}}"', "bash"]


class Scene:
    gateway: Gateway

    def __init__(self, scratch: Path, cleanup: ExitStack, now: int) -> None:
        self.now = now
        self.cleanup = cleanup
        self.services = Services(cleanup, lambda: self.now)
        self._scratch = scratch
        self._clock = Clock(scratch, now)

    @property
    def admin(self) -> Client:
        return self.gateway.admin

    def start_serve(self, data: Path, admin_key: str | None = None) -> Serve:
        """Without `admin_key`, the folder is new and `serve` makes one."""
        launcher = [*AT_GATEWAY_PORT, *NO_GIVEN_KEY, *self._clock.launcher]
        serve = Serve(
            self._scratch, self.cleanup, data=data, admin_key=admin_key, launcher=launcher
        )
        if admin_key is None:
            shown = serve.process.wait_for(
                lambda: re.search(r"nk_admin_\w+(?=\n)", serve.process.log.read_text()),
                "its admin key",
            )
            serve.admin = serve.admin.with_key(shown[0])
        self.gateway = serve
        return serve

    def start_stack(self, aws: LastingAws, admin_key: str) -> LambdaStack:
        with (
            started_through(self._clock.launcher, self._scratch / "bin"),
            patch.object(gateways, "ApiGateway", FixedApiGateway),
        ):
            self.gateway = LambdaStack(aws, self._scratch, self.cleanup, admin_key=admin_key)
        return self.gateway

    def settle(self) -> None:
        """As `Gateway.settle`, which alone would restart the functions on the real date."""
        with started_through(self._clock.launcher, self._scratch / "bin"):
            self.gateway.settle()

    def set_time(self, now: int) -> None:
        self._clock.advance(now - self.now)
        self.now = now

    def finish_due_jobs(self) -> None:
        """By sweeps, since a restored table comes without its queues' messages."""

        def are_finished() -> bool:
            dues = [sort.partition("#") for _, sort in stored_jobs(self.gateway)]
            is_any_due = any(mark and int(due) <= self.now * 1000 for due, mark, _ in dues)
            if is_any_due and isinstance(self.gateway, LambdaStack):
                sweep_on_schedule(self.gateway)
            return not is_any_due

        eventually(are_finished, "the jobs that are due", seconds=60)
