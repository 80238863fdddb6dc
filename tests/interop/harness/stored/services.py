"""What stored records point to, so each has the same address in every run."""

import json
from collections.abc import Callable
from contextlib import ExitStack, closing

import jwt

from harness.api_gateway import ApiGateway
from harness.client import Client, succeeded
from harness.embedding_model import embedding_reply
from harness.feed import Feed
from harness.identity import IdentityProvider
from harness.loopback import Reply, Request, Server
from harness.mock_mcp import MockMcp
from harness.provider import Provider
from harness.upstream import Upstream

FAKE = "fake-secret"
# An MCP client's tokens are good only at the address that issued them.
GATEWAY_PORT = 29470


class _AtFixedPort(Server):
    """The ports lie below the range that Linux hands out."""

    port: int

    def server_bind(self) -> None:
        self.server_address = ("127.0.0.1", self.port)
        super().server_bind()


class FixedApiGateway(_AtFixedPort, ApiGateway):
    port = GATEWAY_PORT


class _Upstream(_AtFixedPort, Upstream):
    port = 29471


class _Provider(_AtFixedPort, Provider):
    port = 29472

    def __init__(self) -> None:
        self.received: list[Request] = []
        super().__init__(FAKE)

    @property
    def refresh_tokens(self) -> set[str]:
        return self._unspent

    def _answer(self, request: Request) -> Reply:
        self.received.append(request)
        return super()._answer(request)


class _Mcp(_AtFixedPort, MockMcp):
    port = 29473


class _Feed(_AtFixedPort, Feed):
    port = 29474


class _Identity(_AtFixedPort, IdentityProvider):
    """It goes by the gateway's date. The accounts `ada` and `ada/2` have the same `nickname`."""

    port = 29475

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        super().__init__(FAKE)

    def _tokens(self, form: dict[str, str]) -> Reply:
        reply = super()._tokens(form)
        if reply.status != 200:
            return reply
        tokens = json.loads(reply.body)
        claims = jwt.decode(tokens["id_token"], options={"verify_signature": False})
        claims |= {"iat": self._now(), "exp": self._now() + 600}
        claims["nickname"] = claims["sub"].partition("/")[0]
        tokens["id_token"] = jwt.encode(claims, self._key, "ES256")
        return Reply(body=json.dumps(tokens).encode())


class _Model(_AtFixedPort):
    port = 29476

    def __init__(self) -> None:
        self.is_down = False
        self.texts: list[str] = []
        super().__init__(self._embed)

    def _embed(self, request: Request) -> Reply:
        if request.headers.get("authorization") != f"Bearer {FAKE}":
            return Reply(401)
        if self.is_down:
            return Reply(503)
        asked = json.loads(request.body)
        self.texts += asked["input"]
        return embedding_reply(asked)


class _Receiver(_AtFixedPort, Upstream):
    port = 29477


class Services:
    def __init__(self, cleanup: ExitStack, now: Callable[[], int]) -> None:
        self.upstream = cleanup.enter_context(closing(_Upstream()))
        self.provider = cleanup.enter_context(closing(_Provider()))
        self.mcp = cleanup.enter_context(closing(_Mcp(self.provider)))
        self.feed = cleanup.enter_context(closing(_Feed()))
        self.identity = cleanup.enter_context(closing(_Identity(now)))
        self.model = cleanup.enter_context(closing(_Model()))
        self.receiver = cleanup.enter_context(closing(_Receiver()))
        self._received: list[Request] = []
        # The services answer 401 to this `Authorization`.
        self.rejected: str | None = None
        for server in (self.upstream, self.mcp):
            server.respond = self._watched(server.respond)

    def _watched(self, respond: Callable[[Request], Reply]) -> Callable[[Request], Reply]:
        def watch(request: Request) -> Reply:
            self._received.append(request)
            is_rejected = request.headers.get("authorization", "") == self.rejected
            return Reply(401) if is_rejected else respond(request)

        return watch

    def sent_for(self, client: Client, call: dict[str, str]) -> dict[str, str | None]:
        """Makes a call that must succeed, and returns what a connection put in its request."""
        self._received.clear()
        succeeded(client.request("POST", "/api/v1/tools/execute", call))
        last = self._received[-1]
        headers = {name: last.headers.get(name) for name in ("authorization", "x-site")}
        return headers | {"target": last.target}
