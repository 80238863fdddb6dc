"""The soak's `async` reads and writes."""

import secrets
from functools import partial
from itertools import cycle
from random import Random
from typing import Any

from faults.activity import Activity
from faults.exchanges import Exchange, Journal, repeated, settled
from faults.load import EXECUTE, Load
from faults.services import ASYNC_NOTE

KEYED, UNKEYED, READ = "keyed async write", "async write", "async read"


class AsyncCalls(Activity):
    clients, pace = 2, 0.15

    def __init__(self, journal: Journal, load: Load) -> None:
        # By execution id: what the gateway says of each queued call in the end.
        self.results: dict[str, dict[str, Any]] = {}
        self._journal, self._load = journal, load
        self._steps = cycle([self._keyed_write, self._read, self._unkeyed_write])

    def warm_up(self, random: Random) -> None:
        self._read(random, self._load.users["mock"][0])

    def step(self, random: Random) -> None:
        next(self._steps)(random, random.choice(self._load.users["mock"]))

    def check_back(self, random: Random) -> None:
        """Uses every key once more."""
        for note, user in {each.note: each.user for each in self._journal.of(KEYED)}.items():
            settled(partial(self._write, random, KEYED, user, note))

    def read_results(self, random: Random) -> None:
        for execution, queued in self.queued().items():
            route = f"GET /api/v1/executions/{execution}"
            read = partial(self._journal.call, random, "result", queued.user, route)
            self.results[execution] = settled(read).reply

    def queued(self) -> dict[str, Exchange]:
        """By execution id."""
        accepted = self._journal.acknowledged(KEYED, UNKEYED, READ)
        return {each.reply["executionId"]: each for each in accepted if each.is_queued}

    def _read(self, random: Random, user: str) -> None:
        body = {"userId": user, "tool": "MOCK_READ", "async": True}
        self._journal.call(random, READ, user, EXECUTE, body)

    def _keyed_write(self, random: Random, user: str) -> None:
        repeated(partial(self._write, random, KEYED, user, _new_note()))

    def _unkeyed_write(self, random: Random, user: str) -> None:
        """Asked for once, so only the job keeps it from being sent twice."""
        self._write(random, UNKEYED, user, _new_note())

    def _write(self, random: Random, kind: str, user: str, note: str | None) -> Exchange:
        body = {"userId": user, "tool": "MOCK_WRITE", "params": {"text": note}, "async": True}
        body |= {"idempotencyKey": note} if kind == KEYED else {}
        return self._journal.call(random, kind, user, EXECUTE, body, note)


def _new_note() -> str:
    return ASYNC_NOTE + secrets.token_hex(8)
