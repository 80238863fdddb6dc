"""One Lambda binary behind a stub of the Runtime API, timed from the start of its process."""

import hashlib
import json
import tempfile
import time
import uuid
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from calls import Call, check
from harness.api_gateway import reply_of, v2_event
from harness.aws import DUMMY_CREDENTIALS
from harness.gateways import LOOPBACK
from harness.loopback import Reply, Request, Server
from harness.paths import lambda_binary
from harness.processes import Process
from harness.template import Template
from load import JSON, peak_memory_mib
from stubs import Stubs
from worlds import World

EMPTY, REPLAY = FLOORS = "empty", "replay"


def _environment(name: str, world: World) -> dict[str, str]:
    """What the template gives the function, with its defaults."""
    values = {
        "AdminKeySha256": hashlib.sha256(world.admin_key.encode()).hexdigest(),
        "AllowNet": LOOPBACK,
    }
    specs = {spec.name: spec for spec in Template(values).functions()}
    spec = specs["execute" if name in FLOORS else name]
    return {
        **DUMMY_CREDENTIALS,
        **spec.environment,
        "AWS_LAMBDA_FUNCTION_NAME": name,
        "AWS_LAMBDA_FUNCTION_VERSION": "$LATEST",
        "AWS_LAMBDA_FUNCTION_MEMORY_SIZE": str(spec.memory_mb),
    }


class Instance:
    """The process starts with the first invocation, whose time is therefore the cold start."""

    def __init__(self, name: str, world: World, stubs: Stubs, **variables: str) -> None:
        self.log = Path(tempfile.mkdtemp(dir=world.data.parent), f"{name}.log")
        self.last_ms = 0.0
        self._name = name
        self._headers = world.headers | JSON
        self._events: SimpleQueue[bytes | None] = SimpleQueue()
        self._results: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
        self._api = Server(self._respond)
        self._binary = lambda_binary(name)
        stubs.hold(world.data)
        self._environment = _environment(name, world) | stubs.environment() | variables
        self._environment["AWS_LAMBDA_RUNTIME_API"] = self._api.url.removeprefix("http://")
        self._process: Process | None = None

    def _respond(self, request: Request) -> Reply:
        if request.method == "POST":
            self._results.put((time.perf_counter(), request.body))
            return Reply(202)
        if (event := self._events.get()) is None:
            return Reply(410)
        headers = {
            "lambda-runtime-aws-request-id": str(uuid.uuid4()),
            "lambda-runtime-deadline-ms": str(int(time.time() * 1000) + 29_000),
            "lambda-runtime-invoked-function-arn": self._name,
        }
        return Reply(200, event, headers | JSON)

    def invoke(self, call: Call, expected: list[str]) -> Any:
        request = Request(call.method, call.target, self._headers, call.body.encode())
        reply = reply_of(self.handle(v2_event(request)))
        check(self._name, reply.status, reply.body.decode(), expected)
        return json.loads(reply.body) if expected else None

    def handle(self, event: Any) -> Any:
        encoded = json.dumps(event).encode()
        began = time.perf_counter()
        self._events.put(encoded)
        self._process = self._process or Process([self._binary], self.log, self._environment)
        try:
            ended, result = self._results.get(timeout=30)
        except Empty:
            raise SystemExit(f"{self._name} did not reply: {self.log.read_text()}") from None
        self.last_ms = (ended - began) * 1000
        return json.loads(result)

    def pid(self) -> int:
        return self._process.family()[0] if self._process else 0

    def peak_mib(self) -> float:
        return peak_memory_mib(self._process) if self._process else 0

    def close(self) -> None:
        if self._process:
            self._process.kill()
        self._events.put(None)
        self._api.close()
