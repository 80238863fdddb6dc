"""A mock OpenID provider, and a browser of plain HTTP that signs in through it."""

import base64
import hashlib
import json
import re
import secrets
import time
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import ec

from harness.client import Client, succeeded
from harness.loopback import Reply, Request, Server, http_client
from harness.provider import query_of

SIGN_IN_SETTINGS = "/api/v1/admin/sign-in"
CLIENT_ID = "toolgate"
# It is never dialled: the code is read from the redirect.
MCP_CLIENT_ADDRESS = "https://assistant.example/back"


def _json(value: Any) -> Reply:
    return Reply(body=json.dumps(value).encode())


class IdentityProvider(Server):
    """It asks nothing, and vouches for whomever `login_hint` names."""

    def __init__(self, secret: str) -> None:
        """`secret` is the client's secret, and starts every access token."""
        self.id_tokens: list[str] = []
        self._secret = secret
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._asked: dict[str, dict[str, str]] = {}
        super().__init__(self._answer)
        self.settings = {"issuer": self.url, "clientId": CLIENT_ID, "rules": [{"role": "user"}]}

    def install(self, admin: Client) -> None:
        admin.ok("PUT", SIGN_IN_SETTINGS, self.settings | {"clientSecret": self._secret})

    def _answer(self, request: Request) -> Reply:
        match urlsplit(request.target).path:
            case "/.well-known/openid-configuration":
                return _json(self._metadata())
            case "/keys":
                key = jwt.algorithms.ECAlgorithm.to_jwk(self._key.public_key(), as_dict=True)
                return _json({"keys": [key]})
            case "/authorize":
                asked, code = query_of(request.target), secrets.token_hex(8)
                self._asked[code] = asked
                back = f"{asked['redirect_uri']}?state={asked['state']}&code={code}"
                return Reply(302, headers={"location": back})
        return self._tokens(dict(parse_qsl(request.body.decode())))

    def _metadata(self) -> dict[str, Any]:
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "token_endpoint_auth_methods_supported": ["client_secret_post"],
        }

    def _tokens(self, form: dict[str, str]) -> Reply:
        if form.get("client_secret") != self._secret:
            return Reply(401, b'{"error":"invalid_client"}')
        asked = self._asked.pop(form["code"])
        claims = {"iss": self.url, "aud": CLIENT_ID, "exp": int(time.time()) + 600}
        claims |= {"sub": asked["login_hint"], "nonce": asked["nonce"], "iat": int(time.time())}
        self.id_tokens.append(jwt.encode(claims, self._key, "ES256"))
        return _json({"id_token": self.id_tokens[-1], "access_token": f"{self._secret}-access"})


class Visitor:
    """One person's cookies. The body of each page is added to the client's transcript."""

    def __init__(self, gateway: Client, user: str, **http_options: Any) -> None:
        self.user = user
        # Each cookie, code and token that the gateway has handed out.
        self.secrets: set[str] = set()
        self._transcript = gateway.transcript
        headers = {"origin": gateway.url}
        self._http = http_client(base_url=gateway.url, headers=headers, **http_options)

    def request(self, method: str, address: str, **options: Any) -> httpx.Response:
        reply = self._http.request(method, address, **options)
        self.secrets.update(value for value in reply.cookies.values() if value)
        self._transcript.append(reply.content)
        return reply

    def submit(self, address: str, **fields: str) -> httpx.Response:
        """Opens a page, and sends one of its forms."""
        page = self.request("GET", address)
        proof = re.search(r'name="proof" value="(\w+)"', page.text)
        assert proof, page.text
        reply = self.request("POST", address, data={"proof": proof[1], **fields})
        assert not reply.is_error, reply.text
        return reply

    def sign_in(self) -> None:
        self._through_provider(self.request("GET", "/sign-in"))
        assert succeeded(self.request("GET", "/sign-in/session"))["userId"] == self.user

    def authorize_client(self) -> dict[str, str]:
        """As an MCP client that has only the URL. Returns its tokens, and its `client_id`."""
        metadata = {"client_name": "Assistant", "redirect_uris": [MCP_CLIENT_ADDRESS]}
        client = succeeded(self.request("POST", "/oauth/register", json=metadata))["client_id"]
        verifier = secrets.token_urlsafe(32)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        asked = {"response_type": "code", "client_id": client, "code_challenge_method": "S256"}
        asked["code_challenge"] = challenge.decode().rstrip("=")
        allowed = self.submit(f"/oauth/authorize?{urlencode(asked)}", decision="allow")
        code = query_of(self._through_provider(allowed))["code"]
        self.secrets |= {code, verifier}
        return self._tokens(
            client, grant_type="authorization_code", code=code, code_verifier=verifier
        )

    def refresh(self, tokens: dict[str, str]) -> dict[str, str]:
        spent = tokens["refresh_token"]
        return self._tokens(tokens["client_id"], grant_type="refresh_token", refresh_token=spent)

    def _tokens(self, client: str, **form: str) -> dict[str, str]:
        issued = succeeded(self._http.post("/oauth/token", data={"client_id": client, **form}))
        tokens = {name: issued[name] for name in ("access_token", "refresh_token")}
        self.secrets.update(tokens.values())
        return tokens | {"client_id": client}

    def _through_provider(self, leaving: httpx.Response) -> str:
        """Returns where the gateway sends the browser next."""
        assert leaving.status_code == 303, leaving.text
        vouched = self._http.get(f"{leaving.headers['location']}&login_hint={self.user}")
        entered = self.request("GET", vouched.headers["location"])
        assert entered.status_code == 303, entered.text
        return entered.headers["location"]

    def close(self) -> None:
        self._http.close()
