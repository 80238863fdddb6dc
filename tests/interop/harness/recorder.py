"""A proxy between one function and the emulated AWS services, which notes every call."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from harness.aws import Aws
from harness.embedding_model import embedding_reply
from harness.loopback import Reply, Request, Server, http_client


@dataclass(frozen=True)
class AwsCall:
    service: str
    operation: str
    input: dict[str, Any]


S3_OPERATIONS = {"GET": "GetObject", "PUT": "PutObject", "DELETE": "DeleteObject"}


def _call_in(request: Request) -> AwsCall:
    # A presigned URL leads here too, and is judged by the role that signed it.
    credential = request.headers.get("authorization") or unquote(request.target)
    service = re.findall(r"/([^/]+)/aws4_request", credential)[0]
    if service == "s3":
        _, bucket, key = urlsplit(request.target).path.split("/", 2)
        return AwsCall(service, S3_OPERATIONS[request.method], {"Bucket": bucket, "Key": key})
    if service == "bedrock":
        model = {"modelId": unquote(request.target.split("/")[2])}
        return AwsCall(service, "InvokeModel", model | json.loads(request.body))
    operation = request.headers["x-amz-target"].split(".")[-1]
    return AwsCall(service, operation, json.loads(request.body))


class Recorder(Server):
    def __init__(self, aws: Aws) -> None:
        self.calls: list[AwsCall] = []
        self.broken_services: set[str] = set()
        self.delay_seconds = 0.0
        self.on_each: Callable[[AwsCall], object] | None = None
        self._refused: str | None = None
        self._before: dict[str, Callable[[], object]] = {}
        self._aws = aws
        self._client = http_client()
        super().__init__(self._forward)

    @contextmanager
    def refusing(self, operation: str) -> Iterator[None]:
        """With an error that the SDK does not try again."""
        self._refused = operation
        try:
            yield
        finally:
            self._refused = None

    @contextmanager
    def preceding(self, operation: str, action: Callable[[], object]) -> Iterator[None]:
        """Holds the next such call back until `action` is done, to stage a race."""
        self._before[operation] = action
        yield
        assert self._before.pop(operation, None) is None, f"no {operation} was made"

    def _forward(self, request: Request) -> Reply:
        # A starting function opens its connections with unsigned requests.
        if (request.method, request.target) == ("GET", "/"):
            return Reply()
        call = _call_in(request)
        self.calls.append(call)
        if action := self._before.pop(call.operation, None):
            action()
        if on_each := self.on_each:
            on_each(call)
        time.sleep(self.delay_seconds)
        if call.service in self.broken_services:
            return Reply(500, b'{"__type":"InternalFailure","message":"broken by a test"}')
        if call.operation == self._refused:
            return Reply(400, b'{"__type":"AccessDeniedException","message":"refused by a test"}')
        if call.input.get("KeyId") in self._aws.removed_keys:
            return Reply(400, b'{"__type":"NotFoundException","message":"removed by a test"}')
        if call.service == "bedrock":
            return embedding_reply(call.input)
        reply = self._client.request(
            request.method,
            self._aws.url_of(call.service) + request.target,
            headers=request.headers | {"accept-encoding": "identity"},
            content=request.body,
        )
        return Reply(reply.status_code, reply.content, dict(reply.headers))

    def close(self) -> None:
        super().close()
        self._client.close()
