"""AWS's services as loopback stubs that answer from a data folder and note every request.

Both stores hold the same items, so what `serve` wrote is what a function would find in its table.
"""

import json
import math
import sqlite3
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from calls import TOKEN, UPSTREAM_BODY
from harness.loopback import Reply, Request, Server

Item = dict[str, dict[str, str]]


@dataclass
class Trip:
    what: str
    began: float
    request: Request
    read_units: int = 0
    write_units: int = 0


def _size(item: Item) -> int:
    return sum(
        len(name) + len(b64decode(text) if kind == "B" else text.encode())
        for name, value in item.items()
        for kind, text in value.items()
    )


def _write_units(item: Item) -> int:
    # An indexed item is written twice, since the index projects every attribute.
    return math.ceil(_size(item) / 1024) * (2 if "ipk" in item else 1)


def _json(body: Any) -> Reply:
    return Reply(200, json.dumps(body).encode(), {"content-type": "application/x-amz-json-1.0"})


class Stubs:
    """Writes are counted and dropped, so that every start finds the same table."""

    def __init__(self, cleanup: ExitStack) -> None:
        self.trips: list[Trip] = []
        self.delay_seconds = 0.0
        self.upstream_seconds = 0.0
        self.upstream_reply = Reply(200, UPSTREAM_BODY.encode())
        self._cleanup = cleanup
        self.servers = {
            "DynamoDB": self._serve("DynamoDB", self._dynamodb),
            "KMS": self._serve("KMS", self._kms),
            "S3": self._serve("S3", lambda _request, _trip: Reply(200, b"")),
            "SQS": self._serve("SQS", lambda _request, _trip: _json({})),
            "upstream": self._serve("upstream", self._upstream),
        }

    def hold(self, data: Path) -> None:
        database = sqlite3.connect(data / "toolgate.db", check_same_thread=False)
        self._database = self._cleanup.enter_context(closing(database))
        self._master = AESGCM(bytes.fromhex((data / "master.key").read_text()))

    def environment(self) -> dict[str, str]:
        services = ("DynamoDB", "KMS", "S3", "SQS")
        urls = {f"AWS_ENDPOINT_URL_{name.upper()}": self.servers[name].url for name in services}
        keys = self._database.execute("SELECT data FROM items WHERE pk = 'DATAKEY'")
        # On AWS the data names the stack's own key.
        master = json.loads(keys.fetchone()[0])["master"]
        return urls | {"TOOLGATE_BUCKET": "files", "TOOLGATE_KMS_KEY_ARN": master}

    def _serve(self, name: str, answer: Callable[[Request, Trip], Reply]) -> Server:
        def respond(request: Request) -> Reply:
            operation = request.headers.get("x-amz-target", request.method).rpartition(".")[2]
            trip = Trip(f"{name} {operation}", time.perf_counter(), request)
            self.trips.append(trip)
            if self.delay_seconds:
                time.sleep(self.delay_seconds)
            # A starting function opens its connections with a GET.
            return Reply() if request.method == "GET" else answer(request, trip)

        return self._cleanup.enter_context(closing(Server(respond)))

    def _upstream(self, request: Request, _: Trip) -> Reply:
        time.sleep(self.upstream_seconds)
        authorized = request.headers.get("authorization") == f"Bearer {TOKEN}"
        return self.upstream_reply if authorized else Reply(401)

    def _kms(self, request: Request, _: Trip) -> Reply:
        asked = json.loads(request.body)
        wrapped, (scope,) = b64decode(asked["CiphertextBlob"]), asked["EncryptionContext"].values()
        plain = self._master.decrypt(wrapped[:12], wrapped[12:], scope.encode())
        return _json({"Plaintext": b64encode(plain).decode()})

    def _items(self, partition: str, low: str, high: str) -> list[Item]:
        rows = self._database.execute(
            "SELECT sk, version, data FROM items WHERE pk = ? AND sk BETWEEN ? AND ? ORDER BY sk",
            (partition, low, high),
        )
        return [
            {
                "pk": {"S": partition},
                "sk": {"S": sort},
                "v": {"S": version},
                "d": {"B": b64encode(data).decode()},
            }
            for sort, version, data in rows.fetchall()
        ]

    def _get(self, key: Item, trip: Trip) -> list[Item]:
        return self._charged(self._items(key["pk"]["S"], key["sk"]["S"], key["sk"]["S"]), trip)

    def _charged(self, items: list[Item], trip: Trip) -> list[Item]:
        trip.read_units += max(1, math.ceil(sum(map(_size, items)) / 4096))
        return items

    def _dynamodb(self, request: Request, trip: Trip) -> Reply:
        asked = json.loads(request.body)
        match trip.what.split()[1]:
            case "GetItem":
                trip.what += " " + asked["Key"]["pk"]["S"].partition("#")[0]
                found = self._get(asked["Key"], trip)
                return _json({"Item": found[0]} if found else {})
            case "BatchGetItem":
                ((table, wanted),) = asked["RequestItems"].items()
                trip.what += " " + wanted["Keys"][0]["pk"]["S"].partition("#")[0]
                found = [item for key in wanted["Keys"] for item in self._get(key, trip)]
                return _json({"Responses": {table: found}})
            case "Query":
                values = {name: v["S"] for name, v in asked["ExpressionAttributeValues"].items()}
                trip.what += " " + values[":pk"].partition("#")[0]
                found = self._items(values[":pk"], values.get(":low", ""), values.get(":high", "~"))
                if asked.get("ScanIndexForward") is False:
                    found.reverse()
                return _json({"Items": self._charged(found[: asked.get("Limit")], trip)})
            case "PutItem":
                item = asked["Item"]
                trip.what += " " + item["pk"]["S"].partition("#")[0]
                trip.write_units = _write_units(item)
                return _json({})
            case "TransactWriteItems":
                # Each costs double. A delete is taken to be of an item under 1 KB.
                items = (each.get("Put", {}).get("Item") for each in asked["TransactItems"])
                trip.write_units = 2 * sum(_write_units(item) if item else 1 for item in items)
                return _json({})
        return Reply(400, b'{"__type":"UnknownOperationException"}')
