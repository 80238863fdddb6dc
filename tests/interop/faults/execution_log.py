"""The two places where a call's log entry can be."""

import json
import re
from pathlib import Path
from typing import Any

from harness.gateways import Gateway


def stored_ids(gateway: Gateway) -> set[str]:
    return {sort for partition, sort in gateway.rows() if partition.startswith("LOG#")}


def output_under(folder: Path) -> str:
    """Of every process that ran there."""
    return "\n".join(log.read_text() for log in folder.rglob("*.log"))


def printed_entries(folder: Path) -> dict[str, Any]:
    """By id."""
    lines = re.findall(r'\{"unstoredExecution":.*', output_under(folder))
    entries = (json.loads(line)["unstoredExecution"] for line in lines)
    return {entry["id"]: entry for entry in entries}
