"""What a call asks of other services: its round trips, and their price on AWS."""

import math
from contextlib import closing

import calls
import worlds
from calls import Call
from report import Goal, Section
from runtime import Instance
from scene import Scene
from stubs import Stubs, Trip
from worlds import World

# Long enough that requests which overlap cannot be taken for ones that follow each other.
DELAY_SECONDS = 0.2
CALL_SECONDS, GIGABYTES, BILLED_CALLS = 0.3, 0.25, 40
DATA_KEY_SECONDS = 15 * 60
# What CloudWatch adds to each line.
LINE_BYTES = 26


def _steps(trips: list[Trip]) -> list[list[Trip]]:
    """Groups the requests that were under way together."""
    steps: list[list[Trip]] = []
    for trip in trips:
        if not steps or trip.began - steps[-1][0].began >= DELAY_SECONDS:
            steps.append([])
        steps[-1].append(trip)
    return steps


def _connections(stubs: Stubs) -> set[object]:
    return {each for server in stubs.servers.values() for each in server.connections.copy()}


def _watch(instance: Instance, stubs: Stubs, call: Call) -> tuple[list[list[Trip]], int]:
    """The steps of one call, and how many connections it opened."""
    stubs.trips.clear()
    known = _connections(stubs)
    instance.invoke(call, calls.EXECUTED)
    return _steps(stubs.trips), len(_connections(stubs) - known)


def cold_steps(scene: Scene, world: World) -> list[list[Trip]]:
    """What a first call asks of the stubs."""
    scene.stubs.delay_seconds = DELAY_SECONDS
    with closing(Instance("execute", world, scene.stubs)) as instance:
        steps, _ = _watch(instance, scene.stubs, calls.execute(world.tool))
    scene.stubs.delay_seconds = 0
    return steps


def _keyed(tool: str, key: str) -> Call:
    body = {"tool": tool, "params": calls.PARAMS, "idempotencyKey": key}
    return calls.post("/api/v1/tools/execute", body)


def trips(scene: Scene) -> Section:
    world, stubs = scene.watched, scene.stubs
    borrower, plain = worlds.with_borrower(world), calls.execute(world.tool)
    stubs.delay_seconds = DELAY_SECONDS
    with closing(Instance("execute", world, stubs)) as instance:
        cold, warm = _watch(instance, stubs, plain), _watch(instance, stubs, plain)
    stubs.delay_seconds = 0
    with closing(Instance("execute", borrower, stubs)) as instance:
        instance.invoke(_keyed(world.tool, "cold"), calls.EXECUTED)
        stubs.delay_seconds = DELAY_SECONDS
        keyed = _watch(instance, stubs, _keyed(world.tool, "warm"))
    stubs.delay_seconds = 0

    watched = {"Cold": cold, "Warm": warm, "Warm, keyed, rate-limited and lent": keyed}
    rows = [
        [
            name,
            *map(str, [sum(map(len, steps)), len(steps), opened]),
            " → ".join(" + ".join(sorted(trip.what for trip in step)) for step in steps),
        ]
        for name, (steps, opened) in watched.items()
    ]
    to_store = [step for step in keyed[0] if any("DynamoDB" in trip.what for trip in step)]
    goals = [
        Goal("Store trips in a row: keyed, rate-limited and lent", len(to_store), "{:.0f}", 4),
        Goal("All round trips in a row, cold", len(cold[0]), "{:.0f}", 5),
    ]
    header = ["", "Round trips", "One after another", "New connections", "Order"]
    return Section("Round trips of `execute`", header, rows, goals)


def logged_kilobytes(instance: Instance, after_byte: int) -> float:
    lines = instance.log.read_bytes()[after_byte:].splitlines(keepends=True)
    return sum(len(line) + LINE_BYTES for line in lines) / 1000


def bill(scene: Scene) -> Section:
    world, stubs = scene.watched, scene.stubs
    stubs.upstream_seconds = CALL_SECONDS
    with closing(Instance("execute", world, stubs)) as instance:
        instance.invoke(calls.execute(world.tool), calls.EXECUTED)
        stubs.trips.clear()
        logged_when_warm = instance.log.stat().st_size
        for _ in range(BILLED_CALLS):
            instance.invoke(calls.execute(world.tool), calls.EXECUTED)
    stubs.upstream_seconds = 0

    reads = sum(trip.read_units for trip in stubs.trips) / BILLED_CALLS
    writes = sum(trip.write_units for trip in stubs.trips) / BILLED_CALLS
    decrypts = sum(trip.what.startswith("KMS") for trip in stubs.trips) / BILLED_CALLS
    # Each is what one call uses, and the dollars for a million of that unit in US East.
    items = {
        "API Gateway requests": (1, 1.00),
        "Lambda requests": (1, 0.20),
        "Lambda GB-seconds, arm64": (CALL_SECONDS * GIGABYTES, 13.3334),
        "DynamoDB read units": (reads, 0.125),
        "DynamoDB write units": (writes, 0.625),
        "KMS requests": (decrypts + CALL_SECONDS / DATA_KEY_SECONDS, 3.00),
        "Log kilobytes": (
            logged_kilobytes(instance, logged_when_warm) / BILLED_CALLS,
            0.50,
        ),
    }
    total = sum(used * price for used, price in items.values())
    unlogged = total - math.prod(items["Log kilobytes"])
    rows = [
        [name, f"{used:.3g}", f"${price:.3f}", f"${used * price:.2f}"]
        for name, (used, price) in items.items()
    ]
    return Section(
        "The bill for a million calls of 300 ms at 256 MB",
        ["", "For one call", "Price of a million", "Cost"],
        [
            *rows,
            ["Total", "", "", f"${total:.2f}"],
            ["With no metrics logged (the floor)", "", "", f"${unlogged:.2f}"],
        ],
        [Goal("AWS bill for a million calls", total, "${:.2f}", 3.60)],
    )
