"""The soak's clients, which note every request and what came of it."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import httpx

from faults.services import Services
from faults.targets import Target
from harness.loopback import http_client

OAUTH_ACCOUNTS = 6
STEADY_SHARE = 0.25
ATTEMPTS = 4
NO_REPLY = "no reply"


@dataclass(frozen=True)
class Exchange:
    kind: str
    user: str
    # The text of a write, which no other write has.
    note: str | None
    began: float
    ended: float
    # `success`, an error's code, or NO_REPLY.
    outcome: str
    reply: dict[str, Any]

    @property
    def execution(self) -> dict[str, Any]:
        """A decision's reply has the execute reply inside it."""
        return self.reply.get("result") or self.reply


class Load:
    def __init__(self, target: Target, services: Services) -> None:
        self.exchanges: list[Exchange] = []
        # The users whose connections were acknowledged, by plugin.
        self.users: dict[str, list[str]] = {"mock": [], "oauth": []}
        self._needs_sign_in: set[str] = set()
        self._target = target
        self._services = services
        self._http = http_client()
        admin = target.gateway.admin
        # The limit is never reached. It is there for its batch reads.
        self._asker = admin.create_key(requireApproval="write", rateLimit=600)["key"]

    def step(self, random: Random) -> None:
        weights: dict[Callable[[Random], object], int] = {
            self.connect: 1,
            self._read: 6,
            self._keyed_write: 4,
            self._oauth_read: 4,
            self._approval: 1,
        }
        random.choices(list(weights), list(weights.values()))[0](random)

    def connect(self, random: Random, plugin: str = "mock") -> None:
        body = self._services.new_account(plugin)
        if self._post(random, "connect", "/api/v1/connections", body).outcome == "success":
            self.users[plugin].append(body["userId"])

    def read(self, random: Random, plugin: str, user: str) -> Exchange:
        body = {"userId": user, "tool": f"{plugin.upper()}_READ"}
        kind = "oauth read" if plugin == "oauth" else "read"
        return self._post(random, kind, "/api/v1/tools/execute", body)

    def write(self, random: Random, user: str, note: str, kind: str = "keyed write") -> Exchange:
        body = {"userId": user, "tool": "MOCK_WRITE", "params": {"text": note}}
        body |= {"idempotencyKey": note}
        key = self._asker if kind == "held write" else None
        return self._post(random, kind, "/api/v1/tools/execute", body, note=note, key=key)

    def _read(self, random: Random) -> None:
        self.read(random, "mock", random.choice(self.users["mock"]))

    def _oauth_read(self, random: Random) -> None:
        # Few accounts, so that processes race to refresh them.
        usable = [user for user in self.users["oauth"] if user not in self._needs_sign_in]
        if len(usable) < OAUTH_ACCOUNTS:
            self.connect(random, "oauth")
        elif self.read(random, "oauth", user := random.choice(usable)).outcome == "reauth_required":
            self._needs_sign_in.add(user)

    def _keyed_write(self, random: Random) -> None:
        user, note = random.choice(self.users["mock"]), secrets.token_hex(8)
        _repeat(lambda: self.write(random, user, note), until="success")
        # As a client does that missed the reply.
        if random.random() < 0.2:
            self.write(random, user, note)

    def _approval(self, random: Random) -> None:
        user, note = random.choice(self.users["mock"]), secrets.token_hex(8)
        held = _repeat(lambda: self.write(random, user, note, "held write"), "approval_required")
        if held.outcome == "approval_required":
            path = f"/api/v1/approvals/{held.reply['approvalId']}"
            body = {"decision": "approve"}
            _repeat(lambda: self._post(random, "decision", path, body, user, note), "success")

    def _post(
        self,
        random: Random,
        kind: str,
        path: str,
        body: dict[str, Any],
        user: str | None = None,
        note: str | None = None,
        key: str | None = None,
    ) -> Exchange:
        # On Lambda only `execute` has a steady copy.
        is_steady = kind != "connect" and random.random() < STEADY_SHARE
        began = time.monotonic()
        client = self._target.steady if is_steady else self._target.doomed()
        headers = {"authorization": f"Bearer {key or client.key}"}
        try:
            response = self._http.post(client.url + path, json=body, headers=headers)
            reply = response.json()
            # What API Gateway says for a dead function has no code.
            outcome = reply.get("code", "success" if response.is_success else NO_REPLY)
        except httpx.TransportError:
            reply, outcome = {}, NO_REPLY
        user = user or body["userId"]
        exchange = Exchange(kind, user, note, began, time.monotonic(), outcome, reply)
        self.exchanges.append(exchange)
        return exchange

    def close(self) -> None:
        self._http.close()


def _repeat(send: Callable[[], Exchange], until: str) -> Exchange:
    """Repeats after every other outcome, even those that tell a client not to."""
    for _ in range(ATTEMPTS - 1):
        if (exchange := send()).outcome == until:
            return exchange
        time.sleep(0.2)
    return send()
