"""DynamoDB Local and moto, and the template's resources made in them."""

import uuid
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import boto3

from harness.paths import installed
from harness.processes import Process, free_port
from harness.template import Template

REGION = "us-east-1"
DUMMY_CREDENTIALS = {
    "AWS_ACCESS_KEY_ID": "dummy",
    "AWS_SECRET_ACCESS_KEY": "dummy",
    "AWS_REGION": REGION,
    "AWS_EC2_METADATA_DISABLED": "true",
}


class Aws:
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        dynamodb_port, moto_port = free_port(), free_port()
        home = installed("dynamodb")
        java = f"java -XX:TieredStopAtLevel=1 -Djava.library.path={home}/DynamoDBLocal_lib"
        options = f"-inMemory -sharedDb -disableTelemetry -port {dynamodb_port}"
        dynamodb = Process(
            [*java.split(), "-jar", home / "DynamoDBLocal.jar", *options.split()],
            folder / "dynamodb.log",
            folder=folder,
        )
        cleanup.callback(dynamodb.kill)
        moto = Process(
            ["moto_server", "-H", "127.0.0.1", "-p", str(moto_port)], folder / "moto.log"
        )
        cleanup.callback(moto.kill)
        dynamodb.wait_for_port(dynamodb_port)
        moto.wait_for_port(moto_port)

        self.dynamodb_url = f"http://127.0.0.1:{dynamodb_port}"
        self.moto_url = f"http://127.0.0.1:{moto_port}"
        self._clients: dict[str, Any] = {}
        self.dynamodb = self.client("dynamodb")
        # KMS keys that no function can use any more.
        self.removed_keys: set[str] = set()

    def url_of(self, service: str) -> str:
        return self.dynamodb_url if service == "dynamodb" else self.moto_url

    def client(self, service: str) -> Any:
        if service not in self._clients:
            session = boto3.Session("dummy", "dummy", region_name=REGION)
            self._clients[service] = session.client(service, endpoint_url=self.url_of(service))
        return self._clients[service]

    def create_table(self) -> str:
        name = f"toolgate-{uuid.uuid4()}"
        properties = Template().properties("Table")
        expiry = properties.pop("TimeToLiveSpecification")
        # DynamoDB Local keeps no backups.
        del properties["PointInTimeRecoverySpecification"]
        self.dynamodb.create_table(TableName=name, **properties)
        self.dynamodb.update_time_to_live(TableName=name, TimeToLiveSpecification=expiry)
        return name

    def create_key(self) -> str:
        return str(self.client("kms").create_key()["KeyMetadata"]["Arn"])

    def create_bucket(self) -> str:
        name = f"toolgate-{uuid.uuid4()}"
        self.client("s3").create_bucket(Bucket=name)
        return name

    def objects(self, bucket: str) -> dict[str, bytes]:
        s3 = self.client("s3")
        keys = [entry["Key"] for entry in s3.list_objects_v2(Bucket=bucket).get("Contents", [])]
        return {key: s3.get_object(Bucket=bucket, Key=key)["Body"].read() for key in keys}

    def scan(self, table: str) -> list[dict[str, Any]]:
        pages = self.dynamodb.get_paginator("scan").paginate(TableName=table, ConsistentRead=True)
        return [item for page in pages for item in page["Items"]]
