"""What a soak did and what came of it, for a person to read."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from statistics import median

from faults.erasures import rows_of
from faults.exchanges import Exchange
from faults.execution_log import printed_entries, stored_ids
from faults.lost_tokens import lost_tokens
from faults.soak import SECONDS, SEED, Soak


def memory_by_quarter(soak: Soak) -> list[float]:
    size = len(soak.memory) // 4
    return [median(soak.memory[start : start + size]) for start in range(0, 4 * size, size)]


def acknowledged_calls(soak: Soak) -> dict[str, Exchange]:
    """By the execution id that a client was given, less those that an erasure was to remove."""
    erased = soak.erasures.erased()
    kept = (each for each in soak.journal.exchanges if each.user not in erased)
    return {each.execution["executionId"]: each for each in kept if "executionId" in each.execution}


def _tally(names: Iterable[object]) -> str:
    counts = Counter(map(str, names))
    parts = ", ".join(f"{name} {count}" for name, count in counts.most_common())
    return f"{counts.total()} ({parts})" if counts else "0"


def figures(soak: Soak) -> str:
    target, services = soak.target, soak.services
    calls, stored = set(acknowledged_calls(soak)), stored_ids(target.gateway)
    printed = printed_entries(target.folder).keys() - stored
    notes = services.notes()
    events, owed, sign_ins = soak.events, soak.owed_events(), soak.sign_ins
    erased, results = soak.erasures.erased(), soak.async_calls.results.values()
    endings = ("revoked" if each.revoked_at < inf else "signed out" for each in sign_ins.people)
    rows = {
        "Run": f"{SECONDS} s, seed {SEED}, {len(soak.kills)} kills, {len(soak.outages)} outages",
        "Requests": _tally(each.kind for each in soak.under_faults),
        "Outcomes": _tally(each.outcome for each in soak.under_faults),
        "Faults: AWS": _tally(each.fault for each in target.faults.injected),
        **{
            f"Faults: {name}": _tally(each.fault for each in faults.injected)
            for name, faults in soak.outside.items()
        },
        "Acknowledged connections": _tally(each.outcome for each in soak.load.last_reads.values()),
        "Keyed writes in the end": _tally(each.outcome for each in soak.load.last_writes.values()),
        "Writes received": f"{len(notes)}, and {notes.total() - len(notes)} again",
        "Acknowledged calls": f"{len(calls)} (in the log {len(calls & stored)}, "
        f"only on standard output {len(calls & printed)}, "
        f"missing {len(calls - stored - printed)})",
        "Async calls in the end": _tally(each.get("outcome", "lost") for each in results),
        "Users erased": f"{len(erased)}, and {len(rows_of(erased, target.gateway))} rows left",
        "Jobs left": _tally(job["kind"] for job in soak.jobs_left),
        "Events owed": _tally(event.kind for event in owed),
        "Deliveries received": f"{len(events.receiver.attempts)}, of {len(events.webhook_ids())} "
        f"events (dropped {len(events.undelivered(owed))}, "
        f"under two ids {len(events.under_several_ids())})",
        "Notices dropped": len(events.unpublished(owed)),
        "Sign-ins": f"{_tally(endings)}, lost {len(sign_ins.lost)}, "
        f"working after their end {len(sign_ins.revived)}",
        "Token rotations": services.provider.refreshes,
        "Tokens lost": _tally(lost_tokens(soak).values()),
        "MiB, by quarter": ", ".join(f"{mib:.1f}" for mib in memory_by_quarter(soak)),
    }
    return "\n".join(f"{name:27}{value}" for name, value in rows.items())
