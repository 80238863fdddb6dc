"""The faults of DynamoDB and KMS, put into the proxy that each function calls them through."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace

from faults.injector import Fault, Forward, Injector, refusal
from harness.functions import Function
from harness.loopback import Reply, Request

# Longer than the SDK waits for one attempt.
PAST_AN_ATTEMPT = 3.5

STORE = "DynamoDB"
KMS = "TrentService"
QUEUE_OR_BUS = "AmazonSQS|AWSEvents"


def store(operation: str, row: str = "") -> str:
    """The pattern for operations on rows whose keys contain `row`."""
    return f"{STORE}.*\\.({operation}) .*{row}"


PUT_CLAIM = store("PutItem", "claim#")
PUT_RESULT = store("PutItem", "result#")
PUT_LOG = store("PutItem", "LOG#")
PUT_CONNECTION = store("PutItem|TransactWriteItems", "CONNECTION#")


def _label(request: Request) -> str:
    """Such as `DynamoDB_20120810.PutItem CALL#… claim#…`."""
    keys = re.findall(rb'":?(?:pk|sk)":\{"S":"([^"]*)"', request.body)
    return f"{request.headers.get('x-amz-target')} {b' '.join(keys).decode()}"


def aws_injector(functions: Iterable[Function], seed: int = 0) -> Injector:
    return Injector(*(function.recorder for function in functions), label=_label, seed=seed)


def _error(name: str, status: int, kind: str, **details: object) -> Fault:
    return refusal(name, status, {"__type": kind, "message": "injected", **details})


THROTTLED = _error("throttling", 400, "ThrottlingException")
OVER_CAPACITY = _error("over capacity", 400, "ProvisionedThroughputExceededException")
DOWN = _error("500", 500, "InternalServerError")
CONFLICT = _error(
    "transaction conflict",
    400,
    "TransactionCanceledException",
    CancellationReasons=[{"Code": "TransactionConflict"}, {"Code": "None"}],
)


def _first_key_only(request: Request, forward: Forward) -> Reply:
    ((table, wanted),) = json.loads(request.body)["RequestItems"].items()
    first, *others = wanted["Keys"]
    body = json.dumps({"RequestItems": {table: wanted | {"Keys": [first]}}}).encode()
    headers = request.headers | {"content-length": str(len(body))}
    page = json.loads(forward(replace(request, headers=headers, body=body)).body)
    left = {table: wanted | {"Keys": others}} if others else {}
    return Reply(body=json.dumps(page | {"UnprocessedKeys": left}).encode())


UNPROCESSED = Fault("unprocessed keys", _first_key_only)
