"""What a stack costs on AWS while nobody calls it: when it is idle, and with triggers that poll."""

import json
import sys
import time
from contextlib import ExitStack, closing
from typing import Any

import calls
import worlds
from harness.gateways import Serve
from harness.jobs import SCHEDULED
from harness.template import Template
from parts.counts import GIGABYTES, logged_kilobytes
from report import Goal, Section
from runtime import Instance
from scene import Scene
from stubs import Stubs
from worlds import World

MONTH_SECONDS = 730 * 3600
TRIGGERS, INTERVAL_SECONDS = 1000, 300
# Billed times are assumed, since they are mostly waits for AWS and for the service.
SWEEP_SECONDS, POLL_SECONDS = 0.3, 0.4
# Lambda keeps five long polls of 20 s open on each queue.
RECEIVES_A_SECOND = 5 / 20
# Past the caches, which are the less use the fewer polls an instance sees.
CACHE_SECONDS = 4.5
# In dollars for a million, in US East.
PRICES = {
    "Alarm metrics": 100_000,
    "SQS requests": 0.40,
    "Lambda requests": 0.20,
    "Lambda GB-seconds, arm64": 13.3334,
    "DynamoDB read units": 0.125,
    "DynamoDB write units": 0.625,
    "Log kilobytes": 0.50,
}

Use = dict[str, float]


def _invocation(world: World, stubs: Stubs, event: Any, seconds: float) -> Use:
    """What a worker that has run before uses for one event."""
    with closing(Instance("worker", world, stubs)) as worker:
        worker.handle(event)
        time.sleep(CACHE_SECONDS)
        stubs.trips.clear()
        logged_before = worker.log.stat().st_size
        worker.handle(event)
    print(f"  {', '.join(dict.fromkeys(trip.what for trip in stubs.trips))}", file=sys.stderr)
    return {
        # A message that is sent is also received and deleted.
        "SQS requests": 3 * sum(trip.what == "SQS SendMessage" for trip in stubs.trips),
        "Lambda requests": 1,
        "Lambda GB-seconds, arm64": seconds * GIGABYTES,
        "DynamoDB read units": sum(trip.read_units for trip in stubs.trips),
        "DynamoDB write units": sum(trip.write_units for trip in stubs.trips),
        "Log kilobytes": logged_kilobytes(worker, logged_before),
    }


def _standing() -> Use:
    """What the template's alarms and queues use in a month."""
    resources = Template().resources.values()
    alarms = [each["Properties"] for each in resources if each["Type"] == "AWS::CloudWatch::Alarm"]
    metrics = (sum("MetricStat" in it for it in each.get("Metrics", [])) or 1 for each in alarms)
    events = (it for each in resources for it in each["Properties"].get("Events", {}).values())
    queues = sum(each["Type"] == "SQS" for each in events)
    receives = queues * RECEIVES_A_SECOND * MONTH_SECONDS
    return {"Alarm metrics": sum(metrics), "SQS requests": receives}


def _sweeps_a_month() -> float:
    schedule = Template().properties("WorkerFunction")["Events"]["Sweep"]["Properties"]["Schedule"]
    minutes = int(schedule.removeprefix("rate(").split()[0])
    return MONTH_SECONDS / 60 / minutes


def _wake_up_for_a_poll(scene: Scene, world: World) -> Any:
    """Makes a trigger whose job is due, and returns the batch that wakes a worker for it."""
    with ExitStack() as cleanup:
        serve = Serve(scene.folder, cleanup, data=world.data, admin_key=world.admin_key)
        project = cleanup.enter_context(closing(serve.admin.with_key(world.key)))
        poll = {"tool": "MOCK_READ", "items": "/notes", "id": "/id"}
        project.ok("POST", "/api/v1/triggers", {"userId": calls.user(0), "poll": poll})
    (((partition, _), data),) = (
        it for it in serve.rows().items() if it[0][0].startswith("JOB#trigger#")
    )
    job = json.loads(data) | {"due_at": "1970-01-01T00:00:00Z"}
    sort = f"{0:015}#{job['id']}"
    serve.write_row((partition, sort), json.dumps(job, separators=(",", ":")).encode())
    return {"Records": [{"body": json.dumps({"partition": partition, "sort": sort})}]}


def upkeep(scene: Scene) -> Section:
    stubs = scene.stubs
    world = worlds.single(scene.folder / "upkeep", stubs.servers["upstream"].url)
    sweep = _invocation(world, stubs, SCHEDULED, SWEEP_SECONDS)
    poll = _invocation(world, stubs, _wake_up_for_a_poll(scene, world), POLL_SECONDS)
    if not any(trip.what == "upstream GET" for trip in stubs.trips):
        raise SystemExit("the worker did not poll")

    sweeps, polls = _sweeps_a_month(), TRIGGERS * MONTH_SECONDS / INTERVAL_SECONDS
    standing, rows, totals = _standing(), [], [0.0, 0.0]
    for name, price in PRICES.items():
        used = [each.get(name, 0) for each in (standing, sweep, poll)]
        costs = [(used[0] + used[1] * sweeps) * price / 1e6, used[2] * polls * price / 1e6]
        totals = [total + cost for total, cost in zip(totals, costs, strict=True)]
        shown = (f"{round(each, 3):,.10g}" if each else "" for each in used)
        rows.append([name, *shown, *(f"${cost:.2f}" for cost in costs)])
    return Section(
        "The monthly bill of an idle stack, and of triggers that find nothing",
        ["", "Standing", "One sweep", "One poll", "Idle stack", f"{TRIGGERS:,} triggers add"],
        [*rows, ["Total", "", "", "", *(f"${total:.2f}" for total in totals)]],
        [Goal("An idle stack's month, above its KMS key", totals[0], "${:.2f}", 1.50)],
    )
