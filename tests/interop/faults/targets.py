"""What the soak runs against: processes that it kills, beside one that it never does."""

import json
import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from faults import aws_faults
from faults.aws_faults import KMS, PAST_AN_ATTEMPT, QUEUE_OR_BUS, STORE, store
from faults.balancer import Balancer
from faults.disk import fillable_serve, set_disk_full
from faults.execution_log import output_under
from faults.injector import CUT, LOST_REPLY, Injector, late_request, silence
from harness.api_gateway import ApiGateway
from harness.aws import Aws
from harness.client import Client
from harness.functions import Function, FunctionError
from harness.gateways import Gateway, LambdaStack
from harness.jobs import sweep, wake_worker

# Short, because time-outs are waited out.
CALL_SECONDS = 4
# Of the requests, those that go to the process that is never killed.
STEADY_SHARE = 0.25
# In place of five minutes.
SWEEP_SECONDS = 4


class Target(ABC):
    gateway: Gateway
    # Holds the output of every process.
    folder: Path
    # Leads to the process that is never killed.
    steady: Client
    # Where browsers, MCP clients and services find the gateway.
    public_url: str
    faults: Injector
    # A pace at which the whole soak needs well under one core.
    steps_a_second: int

    @abstractmethod
    def doomed(self) -> Client: ...

    @abstractmethod
    def kill(self, functions: Sequence[str]) -> None:
        """On Lambda these die beside `execute` and `connect`. A `serve` is all of them."""

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def start_faults(self) -> None:
        """Those that strike single requests at random, until `faults` is cleared."""

    @abstractmethod
    def store_outage(self, turn: int) -> AbstractContextManager[None]: ...

    @abstractmethod
    def working(self) -> AbstractContextManager[None]:
        """Jobs are taken up meanwhile."""

    @abstractmethod
    def notices(self) -> list[tuple[str, Any]]:
        """The type and data of each that has been sent, apart from webhooks."""

    @abstractmethod
    def _steady_pid(self) -> int: ...

    def memory_mib(self) -> float:
        """The steady process's resident memory, less mapped files such as the growing database."""
        status = Path(f"/proc/{self._steady_pid()}/status").read_text()
        (kib,) = re.findall(r"RssAnon:\s+(\d+) kB", status)
        return int(kib) / 1024


class ServeTarget(Target):
    """Two processes on one data folder."""

    steps_a_second = 30

    def __init__(self, folder: Path, cleanup: ExitStack, seed: int) -> None:
        self._random = Random(seed)
        self.public_url = cleanup.enter_context(closing(Balancer(self._any_process))).url
        flags = ["--public-url", self.public_url]
        start = partial(
            fillable_serve, folder, cleanup, timeout_ms=CALL_SECONDS * 1000, flags=flags
        )
        self.gateway = self._steady = start()
        self.folder, self.steady = folder, self._steady.admin
        self.faults = Injector()
        self._start = partial(start, self._steady)
        self._doomed = self._start()
        self._running = [self._steady, self._doomed]
        self._is_full = False
        self._lock = threading.Lock()

    def doomed(self) -> Client:
        return self._doomed.admin

    def kill(self, functions: Sequence[str]) -> None:
        with self._lock:
            self._doomed.process.kill()
            self._running = [self._steady]

    def restart(self) -> None:
        started = self._start()
        with self._lock:
            set_disk_full(started, self._is_full)
            self._doomed = started
            self._running.append(started)

    def start_faults(self) -> None:
        """SQLite is inside the process, so its only fault is the full disk."""

    @contextmanager
    def store_outage(self, turn: int) -> Iterator[None]:
        self._set_full(True)
        yield
        self._set_full(False)

    def working(self) -> AbstractContextManager[None]:
        """Each process has a worker of its own."""
        return nullcontext()

    def notices(self) -> list[tuple[str, Any]]:
        lines = map(
            json.loads, re.findall(r'\{.*"message":"notice".*\}', output_under(self.folder))
        )
        return [(line["notice"], json.loads(line["detail"])) for line in lines]

    def _any_process(self) -> str:
        return (self.steady if self._random.random() < STEADY_SHARE else self.doomed()).url

    def _set_full(self, is_full: bool) -> None:
        with self._lock:
            self._is_full = is_full
            for serve in self._running:
                set_disk_full(serve, is_full)

    def _steady_pid(self) -> int:
        return self._steady.process.family()[0]


class LambdaTarget(Target):
    """A stack, and one more `execute` on its table behind an API of its own."""

    steps_a_second = 10

    def __init__(self, aws: Aws, folder: Path, cleanup: ExitStack, seed: int) -> None:
        self.folder = folder
        copies = {"execute": 4, "connect": 2, "worker": 3, "triggers": 1, "sign-in": 1, "mcp": 1}
        self.gateway = stack = LambdaStack(aws, folder, cleanup, copies=copies)
        self._stack, self.public_url = stack, stack.api.url
        self._doomed = [stack.functions[name] for name in copies]
        self._dead: list[Function] = []
        spec = stack.functions["execute"].spec
        self._steady = cleanup.enter_context(closing(Function(spec, aws, folder, 1)))
        api = cleanup.enter_context(closing(ApiGateway()))
        for function in (*stack.functions.values(), self._steady):
            api.mount(function)
        self.steady = cleanup.enter_context(closing(Client(api.url, stack.admin.key)))
        self.faults = aws_faults.aws_injector([*self._doomed, self._steady], seed)
        for function in (*self._doomed, self._steady):
            function.restart_with(CALL_SECONDS * 1000)

    def doomed(self) -> Client:
        return self.gateway.admin

    def kill(self, functions: Sequence[str]) -> None:
        self._dead = [self._stack.functions[name] for name in ("execute", "connect", *functions)]
        self._to_the_dead(Function.kill)

    def restart(self) -> None:
        self._to_the_dead(Function.start)

    def _to_the_dead(self, action: Callable[[Function], None]) -> None:
        with ThreadPoolExecutor(len(self._dead)) as pool:
            list(pool.map(action, self._dead))

    def start_faults(self) -> None:
        for fault in (aws_faults.THROTTLED, aws_faults.DOWN, CUT, LOST_REPLY):
            self.faults.add(STORE, fault, chance=0.005)
            # KMS is called far less often.
            self.faults.add(KMS, fault, chance=0.05)
            self.faults.add(QUEUE_OR_BUS, fault, chance=0.02)
        for fault in (silence(PAST_AN_ATTEMPT), late_request(PAST_AN_ATTEMPT)):
            self.faults.add(f"{STORE}|{KMS}", fault, chance=0.001)
        self.faults.add(store("TransactWriteItems"), aws_faults.CONFLICT, chance=0.1)
        self.faults.add(store("BatchGetItem"), aws_faults.UNPROCESSED, chance=0.3)

    @contextmanager
    def store_outage(self, turn: int) -> Iterator[None]:
        writes = store("PutItem|DeleteItem|TransactWriteItems")
        outages = [(writes, aws_faults.OVER_CAPACITY), (writes, LOST_REPLY), (STORE, CUT)]
        rule = self.faults.add(*outages[turn % len(outages)])
        yield
        self.faults.remove(rule)

    @contextmanager
    def working(self) -> Iterator[None]:
        """A message that a killed worker had is lost, which leaves its job to a sweep."""
        is_over = threading.Event()

        def every(seconds: float, invoke: Callable[[LambdaStack], object]) -> None:
            while not is_over.wait(seconds):
                with suppress(FunctionError):
                    invoke(self._stack)

        turns = [(0.5, wake_worker), (0.5, wake_worker), (SWEEP_SECONDS, sweep)]
        with ThreadPoolExecutor(len(turns)) as pool:
            loops = [pool.submit(every, *turn) for turn in turns]
            try:
                yield
            finally:
                is_over.set()
            for loop in loops:
                loop.result()

    def notices(self) -> list[tuple[str, Any]]:
        """A recorder is behind the faults, so it has only what reached the bus."""
        calls = (call for each in (*self._doomed, self._steady) for call in each.recorder.calls)
        puts = (call.input for call in calls if call.operation == "PutEvents")
        entries = (entry for put in puts for entry in put["Entries"])
        return [(entry["DetailType"], json.loads(entry["Detail"])) for entry in entries]

    def _steady_pid(self) -> int:
        return self._steady.binary_pids()[0]
