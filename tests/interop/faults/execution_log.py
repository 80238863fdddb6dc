"""The two places where a call's log entry can be."""

import json
import re
from pathlib import Path
from typing import Any

from harness.gateways import Gateway


def stored_ids(gateway: Gateway) -> set[str]:
    return {sort for partition, sort in gateway.rows() if partition.startswith("LOG#")}


def printed_entries(folder: Path) -> dict[str, Any]:
    """By id, from the output of every process that ran under `folder`."""
    output = "\n".join(log.read_text() for log in folder.rglob("*.log"))
    lines = re.findall(r'\{"unstoredExecution":.*', output)
    entries = (json.loads(line)["unstoredExecution"] for line in lines)
    return {entry["id"]: entry for entry in entries}
