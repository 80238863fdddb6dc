"""A gateway registered as an OAuth app of Gitea, with a relay in front of Gitea's token URL."""

import json
import uuid
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

import httpx

from harness.client import Client, succeeded
from harness.gateways import Gateway
from harness.gitea import Account, Gitea
from harness.loopback import Reply, Request, Server, http_client
from harness.manifests import manifest, renamed

Forward = Callable[[], Reply]


class GiteaApp(Server):
    def __init__(self, gateway: Gateway, gitea: Gitea) -> None:
        self.admin = gateway.admin
        self.slug = f"gitea{uuid.uuid4().hex[:8]}"
        self.token_url = f"{gitea.url}/login/oauth/access_token"
        # The forms that reached Gitea, and the tokens that it gave.
        self.refreshes: list[dict[str, str]] = []
        self.issued: list[dict[str, Any]] = []
        # A test may replace this to delay, drop or change a token request.
        self.relay: Callable[[Forward], Reply] = lambda forward: forward()
        self._gitea = gitea
        self._http = http_client()
        super().__init__(lambda request: self.relay(lambda: self._forward(request)))

        plugin = renamed(manifest("gitea", f"{gitea.url}/api/v1"), self.slug)
        plugin["proxy"] = {"origins": [gitea.url]}
        sign_in = {
            "type": "oauth2",
            "label": "Sign in with Gitea",
            "isDefault": True,
            # To a browser this is another site than the gateway's, as a real provider is.
            "authorizeUrl": f"{gitea.url}/login/oauth/authorize".replace("127.0.0.1", "localhost"),
            "tokenUrl": f"{self.url}/token",
            "scopes": ["read:user", "write:issue"],
            # Gitea's word for a spent refresh token, where the standard has `invalid_grant`.
            "reauthOn": [{"status": 400, "contains": "token was already used"}],
        }
        by_form = [method | {"isDefault": False} for method in plugin["authMethods"]]
        self.admin.install(plugin | {"authMethods": [sign_in, *by_form]})
        self.admin.set_client(self.slug, gitea.register_app(f"{self.admin.url}/oauth/callback"))
        gateway.settle()

    def _forward(self, request: Request) -> Reply:
        form = dict(parse_qsl(request.body.decode()))
        if form["grant_type"] == "refresh_token":
            self.refreshes.append(form)
        reply = self._http.post(self.token_url, data=form)
        if reply.is_success:
            self.issued.append(reply.json())
        return Reply(reply.status_code, reply.content)

    def new_account(self) -> Account:
        return self._gitea.create_account(f"ada{uuid.uuid4().hex[:8]}")

    def link(self, user: str, **options: Any) -> str:
        return self.admin.link(user, self.slug, **options)

    def call(self, user: str, through: Client | None = None, **options: Any) -> httpx.Response:
        return (through or self.admin).execute(user, f"{self.slug.upper()}_GET_USER", **options)

    def login_of(self, user: str, through: Client | None = None) -> str:
        """Whom Gitea takes the user's calls to be from."""
        return str(succeeded(self.call(user, through))["data"]["login"])

    def close(self) -> None:
        super().close()
        self._http.close()


def already_expired(forward: Forward) -> Reply:
    """A relay that keeps Gitea's refresh token, and spoils the access token."""
    tokens = json.loads(forward().body) | {"access_token": "no-longer-valid", "expires_in": 0}
    return Reply(body=json.dumps(tokens).encode())
