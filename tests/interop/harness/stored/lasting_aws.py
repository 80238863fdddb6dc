"""Emulated AWS whose table can be exported, and opened again in a later run."""

import base64
import hmac
import json
import secrets
from contextlib import ExitStack, closing
from typing import Any

from harness.aws import Aws
from harness.loopback import Reply, Request, Server
from harness.stored.services import FAKE

KEY_ARN = "arn:aws:kms:us-east-1:123456789012:key/00000000-0000-0000-0000-000000000000"
LARGEST_BATCH = 25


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
        lines = export.splitlines()
        puts = [{"PutRequest": json.loads(line, object_hook=_with_bytes)} for line in lines]
        for first in range(0, len(puts), LARGEST_BATCH):
            batch = {table: puts[first : first + LARGEST_BATCH]}
            assert not self.dynamodb.batch_write_item(RequestItems=batch)["UnprocessedItems"]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _with_bytes(value: dict[str, Any]) -> dict[str, Any]:
    return {"B": base64.b64decode(value["B"])} if "B" in value else value
