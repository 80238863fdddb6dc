"""The two ways to run Toolgate, behind one interface."""

import hashlib
import re
import secrets
import sqlite3
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from harness.api_gateway import ApiGateway
from harness.aws import Aws
from harness.client import Client
from harness.functions import Function
from harness.iam import bucket_arn, table_arn
from harness.messaging import Messaging
from harness.paths import toolgate_binary
from harness.processes import Process
from harness.template import Template

LOOPBACK = "127.0.0.0/8"

RowKey = tuple[str, str]


def new_admin_key() -> str:
    return f"nk_admin_{secrets.token_hex(16)}"


class Gateway(ABC):
    admin: Client
    folder: Path

    def logs(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.glob("*.log")}

    @abstractmethod
    def settle(self) -> None:
        """Makes an admin's change show everywhere now, in place of waiting out the caches."""

    @abstractmethod
    def prepare_new_key(self) -> None:
        """What an operator does before `toolgate rotate-key`."""

    @abstractmethod
    def without_old_key(self) -> Client:
        """Destroys the key that a rotation left behind. The client's processes never held it."""

    @abstractmethod
    def stored_bytes(self) -> dict[str, bytes]:
        """Everything at rest, by where it lies."""

    @abstractmethod
    def rows(self) -> dict[RowKey, bytes]:
        """Each row's data, read behind the gateway's back."""

    @abstractmethod
    def write_row(self, key: RowKey, data: bytes) -> None:
        """Replaces or adds a row behind the gateway's back."""


class Serve(Gateway):
    """`toolgate serve`. Pass another one's `data` and `admin_key` to share its store."""

    def __init__(
        self,
        folder: Path,
        cleanup: ExitStack,
        *,
        data: Path | None = None,
        admin_key: str | None = None,
        log_level: str = "trace",
        timeout_ms: int = 28_000,
        launcher: Sequence[str] = (),
        flags: Sequence[str] = (),
        binary: Path | None = None,
    ) -> None:
        self.folder = folder
        self._cleanup = cleanup
        self.data = data or folder / "data"
        admin_key = admin_key or new_admin_key()
        options = ["--listen", "127.0.0.1:0", "--allow-net", LOOPBACK, *flags]
        log = folder / "serve.log"
        self.process = Process(
            [*launcher, binary or toolgate_binary(), "serve", "--data", self.data, *options],
            log,
            {
                "TOOLGATE_ADMIN_KEY": admin_key,
                "TOOLGATE_LOG": log_level,
                "TOOLGATE_TIMEOUT_MS": str(timeout_ms),
            },
        )
        cleanup.callback(self.process.kill)
        banner = self.process.wait_for(
            lambda: re.search(r"^Listening on (\S+)\n", log.read_text(), re.MULTILINE), "its banner"
        )
        self.admin = cleanup.enter_context(closing(Client(banner[1], admin_key)))

    def settle(self) -> None:
        """A change shows at once in the process that made it."""

    def sibling(self, timeout_ms: int = 28_000) -> "Serve":
        """Another process on the same data folder."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        return Serve(
            folder, self._cleanup, data=self.data, admin_key=self.admin.key, timeout_ms=timeout_ms
        )

    def prepare_new_key(self) -> None:
        """The command makes the key itself."""

    def without_old_key(self) -> Client:
        (retired,) = self.data.glob("retired-*.key")
        retired.unlink()
        assert {path.name for path in self.data.glob("*.key")} == {"master.key", "url.key"}
        return self.sibling().admin

    def stored_bytes(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.data.rglob("*") if path.is_file()}

    def rows(self) -> dict[RowKey, bytes]:
        with closing(sqlite3.connect(self.data / "toolgate.db")) as database:
            rows = database.execute("SELECT pk, sk, data FROM items")
            return {(pk, sk): data for pk, sk, data in rows}

    def write_row(self, key: RowKey, data: bytes) -> None:
        with closing(sqlite3.connect(self.data / "toolgate.db")) as database, database:
            database.execute(
                "INSERT OR REPLACE INTO items (pk, sk, version, data) VALUES (?, ?, ?, ?)",
                (*key, secrets.token_hex(8), data),
            )


class LambdaStack(Gateway):
    """The template's functions, with a table, bucket, queues, bus and KMS key of their own."""

    def __init__(
        self,
        aws: Aws,
        folder: Path,
        cleanup: ExitStack,
        *,
        admin_key: str | None = None,
        copies: dict[str, int] | None = None,
    ) -> None:
        self.folder = folder
        self.table = aws.create_table()
        self.bucket = aws.create_bucket()
        self.messaging = Messaging(aws)
        self._aws = aws
        admin_key = admin_key or new_admin_key()
        self.api = cleanup.enter_context(closing(ApiGateway()))
        self._values = {
            "PublicUrl": self.api.url,
            "AdminKeySha256": hashlib.sha256(admin_key.encode()).hexdigest(),
            "AllowNet": LOOPBACK,
            "LogLevel": "trace",
            "Table": self.table,
            "Table.Arn": table_arn(self.table),
            "Bucket": self.bucket,
            "Bucket.Arn": bucket_arn(self.bucket),
            "Key.Arn": aws.create_key(),
            **self.messaging.references,
        }
        self.functions: dict[str, Function] = {}
        for spec in Template(self._values).functions():
            function = Function(spec, aws, folder, (copies or {}).get(spec.name, 1))
            self.functions[spec.name] = cleanup.enter_context(closing(function))
            function.start()
            self.api.mount(function)
        self.admin = cleanup.enter_context(closing(Client(self.api.url, admin_key)))

    def settle(self) -> None:
        for function in self.functions.values():
            if function.is_warm:
                function.restart()

    def deploy(self, **parameters: str) -> None:
        """Changes the stack's parameters, one function after another."""
        self._values |= parameters
        for spec in Template(self._values).functions():
            self.functions[spec.name].deploy(spec)

    def prepare_new_key(self) -> None:
        in_use = self._values.get("KeyArn", self._values["Key.Arn"])
        self.deploy(KeyArn=self._aws.create_key(), PreviousKeyArn=in_use)

    def without_old_key(self) -> Client:
        self._aws.removed_keys.add(self._values["PreviousKeyArn"])
        self.deploy(PreviousKeyArn="")
        return self.admin

    def stored_bytes(self) -> dict[str, bytes]:
        return self._aws.objects(self.bucket) | {
            f"{item['pk']['S']} {item['sk']['S']} {name}": value.get("B") or repr(value).encode()
            for item in self._aws.scan(self.table)
            for name, value in item.items()
        }

    def rows(self) -> dict[RowKey, bytes]:
        items = self._aws.scan(self.table)
        return {(item["pk"]["S"], item["sk"]["S"]): item["d"]["B"] for item in items}

    def write_row(self, key: RowKey, data: bytes) -> None:
        item = {"pk": {"S": key[0]}, "sk": {"S": key[1]}, "v": {"S": secrets.token_hex(8)}}
        self._aws.dynamodb.put_item(TableName=self.table, Item=item | {"d": {"B": data}})

    def change_row(self, key: RowKey, data: bytes) -> None:
        """Unlike `write_row`, it leaves the row in the index."""
        self._aws.dynamodb.update_item(
            TableName=self.table,
            Key={"pk": {"S": key[0]}, "sk": {"S": key[1]}},
            UpdateExpression="SET d = :data, v = :version",
            ExpressionAttributeValues={
                ":data": {"B": data},
                ":version": {"S": secrets.token_hex(8)},
            },
        )

    def make_first_to_seal(self, function: str) -> None:
        """The first function to store a call makes the data key. What is sealed keeps a copy."""
        for row in self.rows():
            if row[0] == "DATAKEY" and row[1].startswith("calls#"):
                self.delete_row(row)
        self.functions[function].restart()

    def delete_row(self, key: RowKey) -> None:
        item = {"pk": {"S": key[0]}, "sk": {"S": key[1]}}
        self._aws.dynamodb.delete_item(TableName=self.table, Key=item)
