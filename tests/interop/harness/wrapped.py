"""The binaries under test, started through another program such as `env` or `prlimit`."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from harness.paths import lambda_binary, toolgate_binary
from harness.template import Template


@contextmanager
def started_through(prefix: list[str], folder: Path) -> Iterator[None]:
    """Applies to the gateways that start inside the block. Its scripts go in `folder`."""
    scripts = {folder / "toolgate": toolgate_binary()} | {
        folder / spec.name / "bootstrap": lambda_binary(spec.name)
        for spec in Template().functions()
    }
    for script, binary in scripts.items():
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*prefix, str(binary)])} "$@"\n')
        script.chmod(0o755)
    names = {"TOOLGATE_BIN": str(folder / "toolgate"), "TOOLGATE_LAMBDA_DIR": str(folder)}
    with patch.dict(os.environ, names):
        yield
