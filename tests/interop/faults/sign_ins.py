"""The soak's people, who sign in and out, and their MCP clients."""

import time
from collections import deque
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from math import inf
from random import Random
from typing import Any

import httpx

from faults.activity import Activity
from faults.exchanges import Exchange, Journal, repeated, settled
from faults.injector import Injector
from faults.load import Load
from faults.targets import Target
from harness.client import Client
from harness.identity import IdentityProvider, Visitor

# Other processes may go on taking what has ended for this long.
CACHE_SECONDS = 5
READ_BY_MCP = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/call",
    "params": {"name": "execute_tool", "arguments": {"tool": "MOCK_READ"}},
}


@dataclass
class Person:
    """Once both are there, either the browser's session or the client's authorization is ended."""

    user: str
    cookie: str = ""
    tokens: dict[str, str] = field(default_factory=dict)
    signed_out_at: float = inf
    revoked_at: float = inf

    @property
    def ended_at(self) -> float:
        return min(self.signed_out_at, self.revoked_at)


def _raise_failure(response: httpx.Response) -> None:
    if response.is_error:
        response.read()
        response.raise_for_status()


class SignIns(Activity):
    clients, pace = 2, 0.05

    def __init__(
        self, journal: Journal, load: Load, target: Target, cleanup: ExitStack, seed: int
    ) -> None:
        # Whoever is being seen to is out of the line, since a refresh token is for one holder.
        self.people: deque[Person] = deque()
        # Refusals of what should still work, and successes of what has ended.
        self.lost: list[Exchange] = []
        self.revived: list[Exchange] = []
        self._journal, self._load = journal, load
        self._public = cleanup.enter_context(closing(Client(target.public_url, "none")))
        provider = cleanup.enter_context(closing(IdentityProvider("client-secret")))
        provider.install(target.gateway.admin)
        self.faults = Injector(provider, seed=seed)
        self._endings = cycle([self._sign_out, self._revoke])

    def warm_up(self, random: Random) -> None:
        for _ in range(self.clients):
            self._arrive(random)

    def step(self, random: Random) -> None:
        person = self.people.popleft()
        self._use_all(person)
        self.people.append(person)
        self._arrive(random)

    def check_back(self, random: Random) -> None:
        """Tries every cookie and token once more, when no cache can excuse it."""
        for person in sorted(self.people, key=lambda each: each.ended_at):
            time.sleep(max(0, person.ended_at + CACHE_SECONDS - time.monotonic()))
            self._use_all(person)

    def _arrive(self, random: Random) -> None:
        person = Person(random.choice(self._load.users["mock"]))
        enter = partial(self._journal.record, "sign-in", person.user, partial(self._enter, person))
        if repeated(enter).outcome == "success":
            self._use_all(person)
            next(self._endings)(person)
            self.people.append(person)

    def _enter(self, person: Person) -> httpx.Response:
        hooks = {"response": [_raise_failure]}
        with closing(Visitor(self._public, person.user, event_hooks=hooks)) as visitor:
            # The consent leads through the provider, and signs the browser in too.
            person.tokens = visitor.authorize_client()
            session = visitor.request("GET", "/sign-in/session")
            person.cookie = session.request.headers["cookie"]
            return session

    def _sign_out(self, person: Person) -> None:
        headers = {"cookie": person.cookie, "origin": self._public.url}
        self._ask("sign-out", person, "DELETE /sign-in/session", headers=headers)
        person.signed_out_at = time.monotonic()

    def _revoke(self, person: Person) -> None:
        form = {"token": person.tokens["refresh_token"]}
        self._ask("revocation", person, "POST /oauth/revoke", data=form)
        person.revoked_at = time.monotonic()

    def _use_all(self, person: Person) -> None:
        headers = {"cookie": person.cookie}
        session = self._ask("session", person, "GET /sign-in/session", headers=headers)
        self._judge(session, session.reply.get("userId") == person.user, person.signed_out_at)

        form = {"grant_type": "refresh_token"}
        form |= {name: person.tokens[name] for name in ("client_id", "refresh_token")}
        refresh = self._ask("refresh", person, "POST /oauth/token", data=form)
        self._judge(refresh, refresh.outcome == "success", person.revoked_at)
        if refresh.outcome == "success":
            person.tokens |= refresh.reply

        headers = {"authorization": f"Bearer {person.tokens['access_token']}"}
        headers |= {"accept": "application/json, text/event-stream"}
        call = self._ask("mcp call", person, "POST /mcp", json=READ_BY_MCP, headers=headers)
        self._judge(call, call.outcome == "success", person.revoked_at)

    def _ask(self, kind: str, person: Person, route: str, **options: Any) -> Exchange:
        """Keeps at it, since a refresh token whose reply was lost has only two minutes left."""
        return settled(partial(self._journal.visit, kind, person.user, route, **options))

    def _judge(self, exchange: Exchange, has_worked: bool, ended_at: float) -> None:
        if ended_at == inf and not has_worked:
            self.lost.append(exchange)
        elif has_worked and exchange.began > ended_at + CACHE_SECONDS:
            self.revived.append(exchange)
