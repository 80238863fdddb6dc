"""The soak's requests, each noted with what came of it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import httpx

from faults.targets import STEADY_SHARE, Target
from harness.loopback import http_client
from harness.processes import eventually

ATTEMPTS = 4
NO_REPLY = "no reply"
# Outcomes that pass, so that a later try says more.
UNSETTLED = (
    NO_REPLY,
    "in_progress",
    "unavailable",
    "temporarily_unavailable",
    "upstream_unreachable",
    "timeout",
)


@dataclass(frozen=True)
class Exchange:
    kind: str
    user: str
    # The text of a write, which no other write has.
    note: str | None
    began: float
    ended: float
    # `success`, an error's code, a page's status, or NO_REPLY.
    outcome: str
    reply: dict[str, Any]

    @property
    def execution(self) -> dict[str, Any]:
        """A decision's reply has the execute reply inside it."""
        return self.reply.get("result") or self.reply

    @property
    def is_queued(self) -> bool:
        return self.reply.get("state") == "queued"


def _read(response: httpx.Response) -> tuple[str, dict[str, Any]]:
    if "json" not in response.headers.get("content-type", ""):
        return f"status {response.status_code}", {"page": response.text}
    reply = response.json()
    # OAuth has its code in `error`. What a front says for a dead process has neither.
    code = reply.get("code") or reply.get("error")
    return str(code or ("success" if response.is_success else NO_REPLY)), reply


class Journal:
    def __init__(self, target: Target) -> None:
        self.exchanges: list[Exchange] = []
        self._target = target
        self._http = http_client()

    def call(
        self,
        random: Random,
        kind: str,
        user: str,
        route: str,
        body: Any = None,
        note: str | None = None,
        key: str | None = None,
    ) -> Exchange:
        """With an API key, to a process chosen at random. `route` is a method and a path."""
        client = self._target.steady if random.random() < STEADY_SHARE else self._target.doomed()
        method, path = route.split()
        headers = {"authorization": f"Bearer {key or client.key}"}
        request = self._http.build_request(method, client.url + path, json=body, headers=headers)
        return self.record(kind, user, lambda: self._http.send(request), note)

    def visit(self, kind: str, user: str, route: str, **options: Any) -> Exchange:
        """Without an API key, to the public address."""
        method, path = route.split()
        url = self._target.public_url + path
        return self.record(kind, user, lambda: self._http.request(method, url, **options))

    def record(
        self, kind: str, user: str, act: Callable[[], httpx.Response], note: str | None = None
    ) -> Exchange:
        began = time.monotonic()
        try:
            outcome, reply = _read(act())
        except httpx.HTTPStatusError as error:
            outcome, reply = _read(error.response)
        except httpx.TransportError:
            outcome, reply = NO_REPLY, {}
        exchange = Exchange(kind, user, note, began, time.monotonic(), outcome, reply)
        self.exchanges.append(exchange)
        return exchange

    def of(self, *kinds: str) -> list[Exchange]:
        return [each for each in self.exchanges.copy() if each.kind in kinds]

    def acknowledged(self, *kinds: str) -> list[Exchange]:
        return [each for each in self.of(*kinds) if each.outcome == "success"]

    def close(self) -> None:
        self._http.close()


def repeated(send: Callable[[], Exchange], until: str = "success") -> Exchange:
    """Repeats after every other outcome, even those that tell a client not to."""
    for _ in range(ATTEMPTS - 1):
        if (exchange := send()).outcome == until:
            return exchange
        time.sleep(0.2)
    return send()


def settled(send: Callable[[], Exchange]) -> Exchange:
    """Repeats until the outcome is one that lasts."""

    def probe() -> Exchange | None:
        exchange = send()
        if exchange.outcome in UNSETTLED:
            time.sleep(0.5)
            return None
        return exchange

    return eventually(probe, "a lasting outcome", seconds=60)
