"""What stored records point to, so it must be the same in every run: three ports and a KMS key."""

import base64
import hmac
import json
import secrets
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from harness.aws import Aws
from harness.client import Client, succeeded
from harness.loopback import Reply, Request, Server
from harness.mock_mcp import MockMcp
from harness.provider import Provider
from harness.upstream import Upstream

FAKE = "fake-secret"
KEY_ARN = "arn:aws:kms:us-east-1:123456789012:key/00000000-0000-0000-0000-000000000000"


class _AtFixedPort(Server):
    """The ports lie below the range that Linux hands out."""

    port: int

    def server_bind(self) -> None:
        self.server_address = ("127.0.0.1", self.port)
        super().server_bind()


class _Upstream(_AtFixedPort, Upstream):
    port = 29471


class _Provider(_AtFixedPort, Provider):
    port = 29472

    @property
    def refresh_tokens(self) -> set[str]:
        return self._unspent


class _Mcp(_AtFixedPort, MockMcp):
    port = 29473


class Services:
    def __init__(self, cleanup: ExitStack) -> None:
        self.upstream = cleanup.enter_context(closing(_Upstream()))
        self.provider = cleanup.enter_context(closing(_Provider(FAKE)))
        self.mcp = cleanup.enter_context(closing(_Mcp(self.provider)))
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


def _kms(request: Request) -> Reply:
    """Derives each data key from its blob, so another key id or context gives another key."""
    asked = json.loads(request.body)
    blob = asked.get("CiphertextBlob") or base64.b64encode(secrets.token_bytes(16)).decode()
    bound = json.dumps([asked["KeyId"], asked["EncryptionContext"], blob], sort_keys=True)
    key = base64.b64encode(hmac.digest(FAKE.encode(), bound.encode(), "sha256")).decode()
    return Reply(body=json.dumps({"CiphertextBlob": blob, "Plaintext": key}).encode())


class LastingAws(Aws):
    """A running `Aws`, but with a KMS key that outlives the run, which moto's do not."""

    def __init__(self, running: Aws, cleanup: ExitStack) -> None:
        vars(self).update(vars(running))
        self._kms = cleanup.enter_context(closing(Server(_kms)))

    def url_of(self, service: str) -> str:
        return self._kms.url if service == "kms" else super().url_of(service)

    def create_key(self) -> str:
        return KEY_ARN

    def create_table(self) -> str:
        """With expiry off, as in a restored table: DynamoDB Local goes by the real date."""
        table = super().create_table()
        expiry = {"Enabled": False, "AttributeName": "exp"}
        self.dynamodb.update_time_to_live(TableName=table, TimeToLiveSpecification=expiry)
        return table

    def export_table(self, table: str) -> str:
        """In the form of DynamoDB's export to S3, uncompressed."""
        items = sorted(self.scan(table), key=lambda item: (item["pk"]["S"], item["sk"]["S"]))
        return "".join(
            json.dumps({"Item": item}, sort_keys=True, separators=(",", ":"), default=_base64)
            + "\n"
            for item in items
        )

    def import_table(self, table: str, export: str) -> None:
        for line in export.splitlines():
            item = json.loads(line, object_hook=_with_bytes)["Item"]
            self.dynamodb.put_item(TableName=table, Item=item)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _with_bytes(value: dict[str, Any]) -> dict[str, Any]:
    return {"B": base64.b64decode(value["B"])} if "B" in value else value
