"""The service behind the `feed` plugin: a list to poll, and webhooks of its own."""

import hmac
import json
import uuid
from typing import Any

from harness.loopback import Reply, Request, Server, http_client
from harness.manifests import manifest

ACCOUNT = "ada"


def signed_hook(secret: str, item: Any, **beside: str) -> dict[str, Any]:
    """The options of the request."""
    body = json.dumps({"item": item, "to": ACCOUNT, **beside}).encode()
    signature = hmac.new(secret.encode(), body, "sha256").hexdigest()
    headers = {"content-type": "application/json", "x-signature": signature}
    return {"content": body, "headers": headers}


def send_hook(url: str, secret: str, item: Any, **beside: str) -> int:
    """Returns the status of the answer."""
    with http_client() as http:
        return http.post(url, **signed_hook(secret, item, **beside)).status_code


class Feed(Server):
    def __init__(self) -> None:
        self.items: list[Any] = []
        self.hooks: dict[str, dict[str, str]] = {}
        # While it is set, this answers everything.
        self.reply: Reply | None = None
        super().__init__(self._answer)

    def plugin(self, slug: str) -> dict[str, Any]:
        """Each trigger registers a hook. `slug` is letters and digits."""
        text = json.dumps(manifest("feed", self.url)).replace("FEED_", f"{slug.upper()}_")
        return dict(json.loads(text), slug=slug)

    def app_plugin(self, slug: str) -> dict[str, Any]:
        """One hook serves everyone: it delivers to the account in `to`, and wakes polls."""
        plugin = self.plugin(slug)
        del plugin["hooks"]["registration"]
        plugin["hooks"]["app"] = {"entitled": "$to"}
        plugin["triggers"][0]["poll"]["wake"] = {"param": "topic", "pointer": "/topic"}
        return plugin

    def publish(self, text: str) -> Any:
        self.items.insert(0, {"id": len(self.items), "text": text})
        return self.items[0]

    def _answer(self, request: Request) -> Reply:
        body: Any
        if self.reply:
            return self.reply
        elif request.target == "/me":
            body = {"id": ACCOUNT}
        elif request.target == "/items":
            body = self.items
        elif request.method == "POST":
            body = {"id": uuid.uuid4().hex}
            self.hooks[body["id"]] = json.loads(request.body)
        else:
            body = self.hooks.pop(request.target.removeprefix("/hooks/"))
        return Reply(body=json.dumps(body).encode())
