"""Stands between the conformance suite and `/mcp`. It adds the key and maps tool names, no more."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from harness.loopback import Reply, Request, Server


def _renamed(body: bytes, names: dict[str, str]) -> bytes:
    """Works on the text, so that a message which is malformed on purpose stays so."""
    for old, new in names.items():
        member = rb'("name":\s*)' + re.escape(json.dumps(old).encode())
        body = re.sub(member, rb"\1" + json.dumps(new).encode(), body)
    return body


class Shim(Server):
    def __init__(self) -> None:
        super().__init__(self._forward)

    def lead_to(self, endpoint: str, key: str, slugs: dict[str, str]) -> None:
        """`endpoint` has the `?plugin=` under which the slugs are offered."""
        self._endpoint = urlsplit(endpoint)
        self._key = key
        self._slugs = slugs

    def _forward(self, request: Request) -> Reply:
        headers = request.headers | {"authorization": f"Bearer {self._key}"}
        headers.pop("content-length", None)
        if (name := headers.get("mcp-name", "").strip()) in self._slugs:
            headers["mcp-name"] = headers["mcp-name"].replace(name, self._slugs[name])
        with closing(HTTPConnection(self._endpoint.netloc, timeout=60)) as gateway:
            body = _renamed(request.body, self._slugs)
            target = f"{self._endpoint.path}?{self._endpoint.query}"
            gateway.request(request.method, target, body, headers)
            reply = gateway.getresponse()
            names = {slug: name for name, slug in self._slugs.items()}
            return Reply(reply.status, _renamed(reply.read(), names), dict(reply.getheaders()))
