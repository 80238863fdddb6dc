"""Starts HTTP servers in turn and puts each under `wrk`."""

import http.client
import json
import re
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from calls import check
from contenders import Contender
from harness.processes import Process

JSON = {"content-type": "application/json"}


@dataclass(frozen=True)
class Load:
    p50_ms: float
    calls_per_second: float


@dataclass
class Rounds:
    starts_ms: list[float] = field(default_factory=list)
    peaks_mib: list[float] = field(default_factory=list)
    loads: list[dict[int, Load]] = field(default_factory=list)

    def p50_ms(self, connections: int) -> float:
        return median(each[connections].p50_ms for each in self.loads)

    def calls_per_second(self, connections: int) -> float:
        return median(each[connections].calls_per_second for each in self.loads)


def peak_memory_mib(process: Process) -> float:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in process.family())
    return sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024


def _await_first_call(contender: Contender) -> None:
    call = contender.calls[0]
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        connection = http.client.HTTPConnection("127.0.0.1", contender.port, timeout=30)
        with closing(connection), suppress(ConnectionRefusedError):
            connection.request(call.method, call.target, call.body, contender.headers | JSON)
            reply = connection.getresponse()
            check(contender.name, reply.status, reply.read().decode(), contender.expected)
            return
        time.sleep(0.0005)
    sys.exit(f"{contender.name} did not start")


def _load(contender: Contender, connections: int, seconds: int) -> Load:
    requests = contender.folder / "requests.txt"
    requests.write_text("".join(f"{c.method} {c.target} {c.body}\n" for c in contender.calls))
    command = [
        *("wrk", "--threads=1", f"--connections={connections}", f"--duration={seconds}s"),
        *("--timeout=10s", f"--script={Path(__file__).with_name('checked.lua')}"),
        *(f"--header={name}: {value}" for name, value in (contender.headers | JSON).items()),
        f"http://127.0.0.1:{contender.port}",
        *("--", str(requests), *contender.expected),
    ]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    result = json.loads(output.splitlines()[-1])
    if result["failures"] or not result["calls"]:
        sys.exit(f"{contender.name}: {result['failures']} failures in {result['calls']} calls")
    return Load(result["p50"] / 1000, result["calls"] / result["microseconds"] * 1e6)


def race(
    contenders: list[Contender], connections: list[int], rounds: int, seconds: int
) -> list[Rounds]:
    """They take turns, so that a busy minute on the machine falls on all alike."""
    results = [Rounds() for _ in contenders]
    for number in range(1, rounds + 1):
        for contender, result in zip(contenders, results, strict=True):
            print(f"  Round {number} of {rounds}: {contender.name}", file=sys.stderr)
            began = time.perf_counter()
            process = contender.start()
            try:
                _await_first_call(contender)
                result.starts_ms.append((time.perf_counter() - began) * 1000)
                result.loads.append({n: _load(contender, n, seconds) for n in connections})
                result.peaks_mib.append(peak_memory_mib(process))
            finally:
                process.kill()
    return results
