"""A service and its OAuth provider, which know whose each token is and take faults."""

import json
import secrets
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from faults.injector import Injector, method_and_target
from harness.client import Client
from harness.loopback import Reply, Request
from harness.manifests import manifest
from harness.provider import Provider
from harness.upstream import Upstream

READ, WRITE, TOKEN = "GET /notes", "POST /notes", "POST /token"
# Starts the text of each `async` write, so that a fault can be aimed at one.
ASYNC_NOTE = "async-"
ASYNC_WRITE = f"{WRITE} .*{ASYNC_NOTE}"
LONG_AGO = "2020-01-01T00:00:00Z"


@dataclass(frozen=True)
class Rotation:
    """The provider spent a refresh token, and made the next pair."""

    at: float
    request: Request
    access_token: str


def token_in(request: Request) -> str:
    return request.headers["authorization"].removeprefix("Bearer ")


def _label(request: Request) -> str:
    return f"{method_and_target(request)} {request.body!r}"


class Services:
    """Behind the plugins `mock`, which takes a bearer token, and `oauth`."""

    def __init__(self, token_seconds: int = 3600, seed: int = 0) -> None:
        self.upstream = Upstream()
        self.provider = Provider("client-secret", token_seconds)
        self.rotations: dict[str, list[Rotation]] = {}
        self._owners: dict[str, str] = {}
        self._record, self.upstream.respond = self.upstream.respond, self._name_the_owner
        self._grant, self.provider.respond = self.provider.respond, self._note_rotation
        self.faults = Injector(self.upstream, self.provider, label=_label, seed=seed)

    def install(self, admin: Client) -> None:
        admin.install(manifest("mock", self.upstream.url))
        self.provider.install(admin, "oauth", self.upstream.url)

    def new_account(self, plugin: str) -> dict[str, Any]:
        """The body that connects a new user. An OAuth account's first call must refresh."""
        user = f"user-{secrets.token_hex(6)}"
        if plugin == "oauth":
            token = self.provider.new_token()
            credentials = {"accessToken": "expired", "refreshToken": token, "expiresAt": LONG_AGO}
            self.rotations[user] = []
        else:
            token = secrets.token_hex(16)
            credentials = {"token": token}
        self._owners[token] = user
        return {"userId": user, "plugin": plugin, "credentials": credentials}

    def notes(self) -> Counter[str]:
        """How often each note was written."""
        writes = (sent for sent in self.upstream.received if sent.method == "POST")
        return Counter(json.loads(sent.body)["text"] for sent in writes)

    def calls_by(self, user: str) -> int:
        return sum(self._owners.get(token_in(sent)) == user for sent in self.upstream.received)

    def _name_the_owner(self, request: Request) -> Reply:
        self._record(request)
        return Reply(body=json.dumps({"owner": self._owners.get(token_in(request))}).encode())

    def _note_rotation(self, request: Request) -> Reply:
        reply = self._grant(request)
        user = self._owners.get(dict(parse_qsl(request.body.decode())).get("refresh_token", ""))
        if user and reply.status == 200:
            tokens = json.loads(reply.body)
            self._owners |= {tokens["access_token"]: user, tokens["refresh_token"]: user}
            self.rotations[user].append(Rotation(time.monotonic(), request, tokens["access_token"]))
        return reply

    def close(self) -> None:
        self.upstream.close()
        self.provider.close()
