"""The two ends of many events: a long list to watch, and a receiver that notes each attempt."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from harness.client import Client
from harness.loopback import Reply, Request, Server
from harness.manifests import manifest, renamed

PAGE = 50


class NumberedFeed(Server):
    """Items numbered from 1 to `length`, newest first, in pages that a `Link` header joins."""

    def __init__(self) -> None:
        super().__init__(self._page)
        self.length = 0

    def _page(self, request: Request) -> Reply:
        newest = int(dict(parse_qsl(urlsplit(request.target).query)).get("from", self.length))
        older = max(0, newest - PAGE)
        headers = {"content-type": "application/json"}
        if older:
            headers["link"] = f'<{self.url}/notes?from={older}>; rel="next"'
        items = [{"id": number} for number in range(newest, older, -1)]
        return Reply(200, json.dumps(items).encode(), headers)

    def watch(self, admin: Client, slug: str = "mock") -> str:
        """Returns the path that polls the new trigger."""
        admin.install(renamed(manifest("mock", self.url), slug))
        admin.connect("reader", slug, {"token": "upstream-token"})
        poll = {"tool": f"{slug.upper()}_READ", "items": "", "id": "/id"}
        trigger = admin.ok("POST", "/api/v1/triggers", {"userId": "reader", "poll": poll})
        return f"/api/v1/triggers/{trigger['id']}/poll"


@dataclass(frozen=True)
class Attempt:
    at: float
    webhook_id: str
    kind: str
    data: Any
    status: int


class TimedReceiver(Server):
    """`decide` gives the status of each answer, and may take its time."""

    def __init__(self, decide: Callable[[], int] = lambda: 200) -> None:
        super().__init__(self._receive)
        self.begun = 0
        self.attempts: list[Attempt] = []
        self._decide = decide

    def _receive(self, request: Request) -> Reply:
        at = time.monotonic()
        self.begun += 1
        status, event = self._decide(), json.loads(request.body)
        webhook_id = request.headers["webhook-id"]
        self.attempts.append(Attempt(at, webhook_id, event["type"], event["data"], status))
        return Reply(status)

    def subscribe(self, admin: Client, events: str = "trigger.fired") -> str:
        """Returns the webhook's path."""
        body = {"url": self.url, "events": [events]}
        return f"/api/v1/admin/webhooks/{admin.ok('POST', '/api/v1/admin/webhooks', body)['id']}"

    def items_taken(self) -> set[int]:
        return {each.data["item"]["id"] for each in self.attempts.copy() if each.status == 200}
