"""An SDK server behind the SDK's own authorization server, with a consent page."""

import secrets
import time
from typing import Any

from mcp.server import MCPServer
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    construct_redirect_uri,
)
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions
from mcp.shared.auth import OAuthClientInformationFull as OAuthClient
from mcp.shared.auth import OAuthToken
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from mcp_peers.sdk_host import SdkHost

CONSENT = '<form method="post"><label>Name <input name="name"></label><button>Allow</button></form>'


class Accounts(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    """Each code and refresh token works once."""

    def __init__(self, origin: str, token_seconds: int) -> None:
        self.clients: dict[str, OAuthClient] = {}
        self.tokens: dict[str, AccessToken] = {}
        self.refreshes = 0
        self._origin = origin
        self._token_seconds = token_seconds
        self._asked: dict[str, tuple[OAuthClient, AuthorizationParams]] = {}
        self._codes: dict[str, AuthorizationCode] = {}
        self._refresh_tokens: dict[str, RefreshToken] = {}

    async def get_client(self, client_id: str) -> OAuthClient | None:
        return self.clients.get(client_id)

    async def register_client(self, client_info: OAuthClient) -> None:
        self.clients[client_info.client_id] = client_info

    async def authorize(self, client: OAuthClient, params: AuthorizationParams) -> str:
        ticket = secrets.token_hex()
        self._asked[ticket] = (client, params)
        return f"{self._origin}/consent?ticket={ticket}"

    async def consent(self, request: Request) -> Response:
        if request.method == "GET":
            return HTMLResponse(CONSENT)
        client, params = self._asked.pop(request.query_params["ticket"])
        code = secrets.token_hex()
        self._codes[code] = AuthorizationCode(
            code=code,
            client_id=client.client_id,
            subject=str((await request.form())["name"]),
            expires_at=time.time() + 60,
            **params.model_dump(exclude={"state"}),
        )
        back = construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)
        return RedirectResponse(back, 303)

    async def load_authorization_code(
        self, client: OAuthClient, authorization_code: str
    ) -> AuthorizationCode | None:
        return self._codes.pop(authorization_code, None)

    async def exchange_authorization_code(
        self, client: OAuthClient, authorization_code: AuthorizationCode
    ) -> OAuthToken:
        return self._issue(authorization_code)

    async def load_refresh_token(
        self, client: OAuthClient, refresh_token: str
    ) -> RefreshToken | None:
        return self._refresh_tokens.pop(refresh_token, None)

    async def exchange_refresh_token(
        self, client: OAuthClient, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        self.refreshes += 1
        return self._issue(refresh_token)

    async def load_access_token(self, token: str) -> AccessToken | None:
        return self.tokens.get(token)

    async def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        self.tokens.pop(token.token, None)

    def _issue(self, grant: AuthorizationCode | RefreshToken) -> OAuthToken:
        held: dict[str, Any] = grant.model_dump(
            include={"client_id", "scopes", "resource", "subject"}
        )
        access, refresh = secrets.token_hex(), secrets.token_hex()
        expires_at = int(time.time()) + self._token_seconds + 1
        self.tokens[access] = AccessToken(token=access, expires_at=expires_at, **held)
        self._refresh_tokens[refresh] = RefreshToken(token=refresh, **held)
        return OAuthToken(
            access_token=access, refresh_token=refresh, expires_in=self._token_seconds
        )


def whoami() -> str:
    """Name the signed-in person."""
    token = get_access_token()
    return str(token and token.subject)


def start_protected(host: SdkHost, token_seconds: int) -> Accounts:
    accounts = Accounts(host.origin, token_seconds)
    settings = {
        "issuer_url": host.origin,
        "resource_server_url": host.url,
        "validate_token_resource": True,
        "required_scopes": ["notes"],
        "client_registration_options": ClientRegistrationOptions(
            enabled=True, default_scopes=["notes"]
        ),
    }
    auth = AuthSettings.model_validate(settings)
    server = MCPServer("notes", auth_server_provider=accounts, auth=auth, log_level=None)
    server.add_tool(whoami)
    server.custom_route("/consent", ["GET", "POST"])(accounts.consent)
    host.start(server)
    return accounts
