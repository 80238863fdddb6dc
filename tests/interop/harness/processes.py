"""Child processes that log to a file and never outlive the suite."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_ports_given: set[int] = set()


def free_port() -> int:
    """A port that is free now and that no earlier caller, perhaps yet to bind it, was given."""
    while True:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port: int = probe.getsockname()[1]
        if port not in _ports_given:
            _ports_given.add(port)
            return port


def eventually(probe: Callable[[], T | None], what: str, seconds: float = 15) -> T:
    """Polls until `probe` returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return result


class Process:
    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        environment: Mapping[str, str] | None = None,
        folder: Path | None = None,
    ) -> None:
        self.log = log
        # Built from nothing, so that no proxy setting or real AWS credential leaks in.
        environment = {"PATH": os.environ["PATH"], **(environment or {})}
        with log.open("ab") as output:
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=environment,
                cwd=folder,
            )

    def wait_for(self, probe: Callable[[], T | None], what: str) -> T:
        def probe_while_alive() -> T | None:
            if self._child.poll() is not None:
                raise RuntimeError(f"exited before {what}:\n{self.log.read_text()[-2000:]}")
            return probe()

        return eventually(probe_while_alive, f"{what} (see {self.log})", seconds=120)

    def wait_for_port(self, port: int) -> None:
        def accepts() -> bool:
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        self.wait_for(accepts, f"port {port} opened")

    def family(self) -> list[int]:
        """The ids of this process and its descendants, parents first."""
        if self._child.poll() is not None:
            return []
        family = [self._child.pid]
        for pid in family:
            with suppress(FileNotFoundError, ProcessLookupError):
                for children in Path(f"/proc/{pid}/task").glob("*/children"):
                    family.extend(map(int, children.read_text().split()))
        return family

    def signal(self, number: signal.Signals) -> None:
        # By id, since the Lambda emulator puts its function in another process group.
        for pid in self.family():
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self._child.wait()
