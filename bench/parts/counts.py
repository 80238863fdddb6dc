"""What a call asks of other services: its round trips, and their price on AWS."""

from contextlib import closing

import calls
from report import Goal, Section
from runtime import Instance
from scene import Scene
from stubs import Stubs, Trip

# Long enough that requests which overlap cannot be taken for ones that follow each other.
DELAY_SECONDS = 0.2
CALL_SECONDS, GIGABYTES, BILLED_CALLS = 0.3, 0.25, 40
DATA_KEY_SECONDS = 15 * 60
# Lambda's own START, END and REPORT lines, with the 26 bytes that CloudWatch adds to each.
PLATFORM_LOG_BYTES = 350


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


def trips(scene: Scene) -> Section:
    world, stubs, rows = scene.watched, scene.stubs, []
    stubs.delay_seconds = DELAY_SECONDS
    with closing(Instance("execute", world, stubs)) as instance:
        for name in "Cold", "Warm":
            stubs.trips.clear()
            known = _connections(stubs)
            instance.invoke(calls.execute(world.tool), calls.EXECUTED)
            steps = _steps(stubs.trips)
            counts = len(stubs.trips), len(steps), len(_connections(stubs) - known)
            order = " → ".join(" + ".join(sorted(trip.what for trip in step)) for step in steps)
            rows.append([name, *map(str, counts), order])
    stubs.delay_seconds = 0
    header = ["", "Round trips", "One after another", "New connections", "Order"]
    return Section("Round trips of `execute`", header, rows)


def bill(scene: Scene) -> Section:
    world, stubs = scene.watched, scene.stubs
    stubs.upstream_seconds = CALL_SECONDS
    with closing(Instance("execute", world, stubs)) as instance:
        instance.invoke(calls.execute(world.tool), calls.EXECUTED)
        stubs.trips.clear()
        logged_when_warm = instance.log.stat().st_size
        for _ in range(BILLED_CALLS):
            instance.invoke(calls.execute(world.tool), calls.EXECUTED)
        logged = instance.log.stat().st_size - logged_when_warm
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
        "Log kilobytes": ((logged / BILLED_CALLS + PLATFORM_LOG_BYTES) / 1000, 0.50),
    }
    total = sum(used * price for used, price in items.values())
    rows = [
        [name, f"{used:.3g}", f"${price:.3f}", f"${used * price:.2f}"]
        for name, (used, price) in items.items()
    ]
    return Section(
        "The bill for a million calls of 300 ms at 256 MB",
        ["", "For one call", "Price of a million", "Cost"],
        [*rows, ["Total", "", "", f"${total:.2f}"]],
        [Goal("AWS bill for a million calls", total, "${:.2f}", 4.50)],
    )
