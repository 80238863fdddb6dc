"""A served copy of a fixture, as the tests see it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness.loopback import Request
from harness.stored.fixtures import notes_of
from harness.stored.scene import Scene
from harness.stored.views import view


@dataclass(frozen=True)
class Sent:
    to_upstream: list[Request]
    to_provider: list[Request]


class Opened:
    """`rows`, `needs` and `views` are as they were before any test changed them."""

    def __init__(self, fixture: Path, scene: Scene) -> None:
        self.release = fixture.parent.name
        self.notes = notes = notes_of(fixture)
        self.scene, self.services, self.admin = scene, scene.services, scene.admin
        self.keys = {name: self.admin.with_key(key) for name, key in notes["keys"].items()}
        rows = scene.gateway.rows()
        self.rows = [" ".join(row) for row in rows]
        newer = [json.loads(data) for data in rows.values() if data.startswith(b'{"format":2,')]
        self.needs = {name for record in newer for name in record["needs"]}
        self.views = {target: view(self.admin, target) for target in notes["views"]}

        self.services.provider.refresh_tokens.update(notes["refreshTokens"])
        self.services.feed.items += notes.get("feedItems", [])
        self.services.feed.hooks |= notes.get("feedHooks", {})

    def finish_work(self) -> Sent:
        """Lets the jobs that the release left behind run, once. Returns what they sent."""
        return self._sent_by_jobs

    @cached_property
    def _sent_by_jobs(self) -> Sent:
        upstream, provider = self.services.upstream, self.services.provider
        upstream.reset()
        provider.received.clear()
        self.scene.set_time(self.notes["allDueAt"])
        self.scene.finish_due_jobs()
        # So that the other tests find the same date in whatever order they run.
        self.scene.set_time(self.notes["time"])
        return Sent(upstream.received.copy(), provider.received.copy())
