"""A newcomer's terminal: an empty folder, and one `toolgate` on the PATH."""

import os
import re
import shlex
import subprocess
from contextlib import ExitStack
from pathlib import Path

from harness.processes import Process


class Terminal:
    def __init__(self, binary: Path, folder: Path, cleanup: ExitStack) -> None:
        self.folder = folder / "home"
        self._cleanup = cleanup
        self._log = folder / "serve.log"
        self.folder.mkdir()
        (folder / "bin").mkdir()
        (folder / "bin/toolgate").symlink_to(binary)
        # TMPDIR, because a demo that is killed leaves its data behind.
        self.environment = {"PATH": f"{folder}/bin:{os.environ['PATH']}", "TMPDIR": str(folder)}

    def serve(self, line: str) -> None:
        """Starts a `toolgate serve` line on a free port, and points later commands at it."""
        command = [*shlex.split(line, comments=True), "--listen", "127.0.0.1:0"]
        self._server = Process(command, self._log, self.environment, self.folder)
        self._cleanup.callback(self._server.kill)
        self.environment["TOOLGATE_URL"] = self.printed(r"(?<=^Listening on )\S+(?=\n)")

    def printed(self, pattern: str) -> str:
        """Waits until the server has printed a match."""
        return self._server.wait_for(
            lambda: re.search(pattern, self._log.read_text(), re.MULTILINE), pattern
        )[0]

    def admin_key(self) -> str:
        return self.printed(r"nk_admin_\w+(?=\s)")

    def demo_call(self) -> str:
        return self.printed(r"curl .*(?=\n)")

    def run(self, line: str) -> str:
        """Runs a line that must succeed, and returns its output."""
        ran = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", line],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if ran.returncode != 0:
            raise AssertionError(f"{line}: exit {ran.returncode}\n{ran.stdout}{ran.stderr}")
        return ran.stdout
