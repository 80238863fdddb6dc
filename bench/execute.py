"""Measures `execute` beside a bare nginx proxy, and prints a Markdown table."""

import argparse
import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import median

from contenders import Contender, nginx_floor, start_upstream, toolgate
from harness.processes import Process

CONNECTIONS = 16


@dataclass(frozen=True)
class Figures:
    p50_ms: float
    calls_per_second: float
    start_ms: float
    memory_mib: float


def await_first_call(contender: Contender) -> None:
    headers = contender.headers | {"Content-Type": "application/json"}
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        connection = http.client.HTTPConnection("127.0.0.1", contender.port, timeout=30)
        with closing(connection), suppress(ConnectionRefusedError):
            connection.request("POST", contender.path, contender.body, headers)
            body = connection.getresponse().read().decode()
            if not all(text in body for text in contender.expected):
                sys.exit(f"{contender.name} gave a wrong reply: {body}")
            return
        time.sleep(0.0005)
    sys.exit(f"{contender.name} did not start")


def load(contender: Contender, connections: int, seconds: int) -> dict[str, int]:
    command = [
        *("wrk", "--threads=1", f"--connections={connections}", f"--duration={seconds}s"),
        f"--script={Path(__file__).with_name('checked.lua')}",
        *(f"--header={name}: {value}" for name, value in contender.headers.items()),
        f"http://127.0.0.1:{contender.port}{contender.path}",
        *("--", contender.body, *contender.expected),
    ]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    result: dict[str, int] = json.loads(output.splitlines()[-1])
    if result["failures"] or not result["calls"]:
        sys.exit(f"{contender.name}: {result['failures']} failures in {result['calls']} calls")
    return result


def peak_memory_mib(process: Process) -> float:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in process.family())
    return sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024


def measure(contender: Contender, seconds: int) -> Figures:
    began = time.perf_counter()
    process = contender.start()
    try:
        await_first_call(contender)
        start_ms = (time.perf_counter() - began) * 1000
        alone = load(contender, 1, seconds)
        busy = load(contender, CONNECTIONS, seconds)
        rate = busy["calls"] / busy["microseconds"] * 1e6
        return Figures(alone["p50"] / 1000, rate, start_ms, peak_memory_mib(process))
    finally:
        process.kill()


def medians(rounds: list[Figures]) -> Figures:
    return Figures(*map(median, zip(*map(astuple, rounds), strict=True)))


def print_table(results: dict[str, Figures]) -> None:
    """The first row is the floor, and the last is compared with it."""
    print(
        f"| | p50, 1 connection | Calls/s, {CONNECTIONS} connections"
        " | Start to first call | Peak memory |\n|---|---|---|---|---|"
    )
    for name, row in results.items():
        print(
            f"| {name} | {row.p50_ms:.3f} ms | {row.calls_per_second:,.0f}"
            f" | {row.start_ms:.0f} ms | {row.memory_mib:.0f} MiB |"
        )
    floor, *_, ours = map(astuple, results.values())
    ratios = " | ".join(f"{value / base:.2f}" for value, base in zip(ours, floor, strict=True))
    print(f"| Ratio to the floor | {ratios} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--seconds", type=int, default=10, help="length of each wrk run")
    parser.add_argument("--rounds", type=int, default=3, help="runs behind each median")
    options = parser.parse_args()

    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="toolgate-bench-")))
        upstream = start_upstream(folder / "upstream", cleanup)
        contenders = [nginx_floor(folder / "floor", upstream), toolgate(folder / "ours", upstream)]
        rounds: dict[str, list[Figures]] = {contender.name: [] for contender in contenders}
        # Taking turns, so that a busy minute on the machine falls on all alike.
        for number in range(1, options.rounds + 1):
            for contender in contenders:
                print(f"Round {number} of {options.rounds}: {contender.name}", file=sys.stderr)
                rounds[contender.name].append(measure(contender, options.seconds))

    cores = len(os.sched_getaffinity(0))
    print(f"Medians of {options.rounds} runs of {options.seconds} s, on {cores} shared cores.\n")
    print_table({name: medians(figures) for name, figures in rounds.items()})


if __name__ == "__main__":
    main()
