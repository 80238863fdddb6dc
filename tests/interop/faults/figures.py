"""What a soak did and what came of it, for a person to read."""

from collections import Counter
from collections.abc import Iterable
from statistics import median

from faults.execution_log import printed_entries, stored_ids
from faults.lost_tokens import lost_tokens
from faults.soak import SECONDS, SEED, Soak


def memory_by_quarter(soak: Soak) -> list[float]:
    size = len(soak.memory) // 4
    return [median(soak.memory[start : start + size]) for start in range(0, 4 * size, size)]


def acknowledged_calls(soak: Soak) -> set[str]:
    """The execution ids that clients were given."""
    executions = (each.execution for each in soak.load.exchanges)
    return {each["executionId"] for each in executions if "executionId" in each}


def _tally(names: Iterable[object]) -> str:
    counts = Counter(map(str, names))
    parts = ", ".join(f"{name} {count}" for name, count in counts.most_common())
    return f"{counts.total()} ({parts})" if counts else "0"


def figures(soak: Soak) -> str:
    target, services = soak.target, soak.services
    calls, stored = acknowledged_calls(soak), stored_ids(target.gateway)
    printed = printed_entries(target.folder).keys() - stored
    notes = services.notes()
    rows = {
        "Run": f"{SECONDS} s, seed {SEED}, {len(soak.kills)} kills, {len(soak.outages)} outages",
        "Requests": _tally(each.kind for each in soak.under_faults),
        "Outcomes": _tally(each.outcome for each in soak.under_faults),
        "Store and KMS faults": _tally(each.fault for each in target.faults.injected),
        "Service faults": _tally(each.fault for each in services.faults.injected),
        "Acknowledged connections": _tally(read.outcome for read in soak.last_reads.values()),
        "Keyed writes in the end": _tally(write.outcome for write in soak.last_writes.values()),
        "Writes received": f"{len(notes)}, and {notes.total() - len(notes)} again",
        "Acknowledged calls": f"{len(calls)} (in the log {len(calls & stored)}, "
        f"only on standard output {len(calls & printed)})",
        "Token rotations": services.provider.refreshes,
        "Tokens lost": _tally(lost_tokens(soak).values()),
        "MiB, by quarter": ", ".join(f"{mib:.1f}" for mib in memory_by_quarter(soak)),
    }
    return "\n".join(f"{name:26}{value}" for name, value in rows.items())
