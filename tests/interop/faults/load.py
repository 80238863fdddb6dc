"""The soak's ordinary calls: connections, reads, keyed writes and approvals."""

import secrets
from collections.abc import Callable
from functools import partial
from random import Random

from faults.activity import Activity
from faults.exchanges import Exchange, Journal, repeated, settled
from faults.services import Services
from faults.targets import Target

OAUTH_ACCOUNTS = 6
CONNECT, EXECUTE = "POST /api/v1/connections", "POST /api/v1/tools/execute"


class Load(Activity):
    clients, pace = 12, 0.65

    def __init__(self, journal: Journal, target: Target, services: Services) -> None:
        # The users whose connections were acknowledged, by plugin.
        self.users: dict[str, list[str]] = {"mock": [], "oauth": []}
        # Made after the faults have ended: by user, and by note.
        self.last_reads: dict[str, Exchange] = {}
        self.last_writes: dict[str, Exchange] = {}
        self._needs_sign_in: set[str] = set()
        self._target = target
        self._services = services
        self._journal = journal
        admin = target.gateway.admin
        # The limit is never reached. It is there for its batch reads.
        self._asker = admin.create_key(requireApproval="write", rateLimit=600)["key"]

    def warm_up(self, random: Random) -> None:
        """Also gives the steady process its first call, before which a Lambda does not exist."""
        for plugin, users in self.users.items():
            while len(users) < OAUTH_ACCOUNTS:
                self.connect(random, plugin)
        self._target.steady.execute(self.users["mock"][0], "MOCK_READ")

    def step(self, random: Random) -> None:
        weights: dict[Callable[[Random], object], int] = {
            self.connect: 1,
            self._read: 6,
            self._keyed_write: 4,
            self._oauth_read: 4,
            self._approval: 1,
        }
        random.choices(list(weights), list(weights.values()))[0](random)

    def check_back(self, random: Random) -> None:
        """Uses every connection and every key once more."""
        for plugin, users in self.users.items():
            for user in users:
                self.last_reads[user] = settled(partial(self.read, random, plugin, user))
        writes = self._journal.of("keyed write")
        for note, user in {each.note: each.user for each in writes if each.note}.items():
            self.last_writes[note] = settled(partial(self.write, random, user, note))

    def connect(self, random: Random, plugin: str = "mock") -> None:
        body = self._services.new_account(plugin)
        if (
            self._journal.call(random, "connect", body["userId"], CONNECT, body).outcome
            == "success"
        ):
            self.users[plugin].append(body["userId"])

    def read(self, random: Random, plugin: str, user: str) -> Exchange:
        body = {"userId": user, "tool": f"{plugin.upper()}_READ"}
        kind = "oauth read" if plugin == "oauth" else "read"
        return self._journal.call(random, kind, user, EXECUTE, body)

    def write(self, random: Random, user: str, note: str, kind: str = "keyed write") -> Exchange:
        body = {"userId": user, "tool": "MOCK_WRITE", "params": {"text": note}}
        body |= {"idempotencyKey": note}
        key = self._asker if kind == "held write" else None
        return self._journal.call(random, kind, user, EXECUTE, body, note, key)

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
        repeated(lambda: self.write(random, user, note))
        # As a client does that missed the reply.
        if random.random() < 0.2:
            self.write(random, user, note)

    def _approval(self, random: Random) -> None:
        user, note = random.choice(self.users["mock"]), secrets.token_hex(8)
        held = repeated(lambda: self.write(random, user, note, "held write"), "approval_required")
        if held.outcome == "approval_required":
            route = f"POST /api/v1/approvals/{held.reply['approvalId']}"
            body = {"decision": "approve"}
            repeated(lambda: self._journal.call(random, "decision", user, route, body, note))
