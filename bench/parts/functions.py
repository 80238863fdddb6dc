"""Cold starts and peak memory of the Lambda binaries."""

import json
from contextlib import closing
from statistics import median

import calls
import catalog
from calls import Call
from harness.loopback import Reply, Request
from harness.paths import lambda_binary
from parts.counts import cold_steps
from report import RATIO, Goal, Section
from runtime import EMPTY, FLOORS, REPLAY, Instance
from scene import Scene
from worlds import World

STARTS_IN_ROUND = 5
ORDINARY_CALLS = 1000
MIB = 1024 * 1024


def _recording(scene: Scene, world: World) -> str:
    """The requests of a cold `execute`, for the function that only repeats them."""

    def recorded(request: Request) -> list[object]:
        url = f"http://{request.headers['host']}{request.target}"
        return [request.method, url, list(request.headers.items()), request.body.decode()]

    steps = [[recorded(trip.request) for trip in step] for step in cold_steps(scene, world)]
    # The upstream is no stub, so its turn was not seen. It comes before the log's.
    steps.insert(-1, [["POST", scene.upstream, [("authorization", f"Bearer {calls.TOKEN}")], ""]])
    return json.dumps(steps)


def cold_ms(scene: Scene, entrants: list[tuple[str, World]]) -> list[float]:
    """The median cold start of each function on its data. They take turns."""

    steps = next((_recording(scene, world) for name, world in entrants if name == REPLAY), "")

    def start(name: str, world: World) -> float:
        with closing(Instance(name, world, scene.stubs, STEPS=steps)) as instance:
            instance.invoke(calls.execute(world.tool), [] if name in FLOORS else calls.EXECUTED)
            return instance.last_ms

    starts = range(scene.rounds * STARTS_IN_ROUND)
    times = [[start(*entrant) for entrant in entrants] for _ in starts]
    return [median(column) for column in zip(*times, strict=True)]


def cold(scene: Scene) -> Section:
    entrants = {
        "Empty `lambda_http` function": (EMPTY, scene.single),
        "One that only repeats the requests of `execute` (the floor)": (REPLAY, scene.tenth),
        "`execute`, a plugin of 2 tools": ("execute", scene.single),
        "`execute`, a plugin of 200 tools": ("execute", scene.tenth),
    }
    times = dict(zip(entrants, cold_ms(scene, list(entrants.values())), strict=True))
    empty, *_, ours = times.values()
    measure = "Cold `execute`, a plugin of 200 tools, against an empty function"
    return Section(
        "Cold start",
        ["", "Process start to first reply", "Against the empty one"],
        [[name, f"{ms:.1f} ms", RATIO.format(ms / empty)] for name, ms in times.items()],
        [Goal(measure, ours / empty, RATIO, 3.5)],
    )


def _ordinary_peak(scene: Scene) -> float:
    world = scene.full
    with closing(Instance("execute", world, scene.stubs)) as instance:
        for number in range(ORDINARY_CALLS):
            instance.invoke(calls.execute(world.tool, number), calls.EXECUTED)
        return instance.peak_mib()


def _large_reply_peak(scene: Scene, size: int, kind: str) -> float:
    note = {"id": 1000, "text": "x" * 80}
    notes = [note] * (size // len(json.dumps([note])))
    usual = scene.stubs.upstream_reply
    scene.stubs.upstream_reply = Reply(200, json.dumps(notes).encode())
    with closing(Instance("execute", scene.watched, scene.stubs)) as instance:
        instance.invoke(calls.execute(scene.watched.tool), [f'"dataKind":"{kind}"'])
        scene.stubs.upstream_reply = usual
        return instance.peak_mib()


def _listing_peaks(scene: Scene, world: World) -> tuple[float, float]:
    """After a search and one page, and after every page."""
    first_page = "/api/v1/tools?limit=100"
    with closing(Instance("list-tools", world, scene.stubs)) as instance:
        instance.invoke(calls.search(catalog.queries()[1]), calls.FOUND)
        page = instance.invoke(Call("GET", first_page), calls.FOUND)
        early_peak, listed = instance.peak_mib(), len(page["tools"])
        while cursor := page.get("nextCursor"):
            page = instance.invoke(Call("GET", f"{first_page}&cursor={cursor}"), calls.FOUND)
            listed += len(page["tools"])
        if listed != world.tools:
            raise SystemExit(f"list-tools listed {listed} of {world.tools} tools")
        return early_peak, instance.peak_mib()


def memory(scene: Scene) -> Section:
    ordinary = _ordinary_peak(scene)
    peaks = {
        f"`execute`, {ORDINARY_CALLS:,} ordinary calls": ordinary,
        "`execute`, a 5 MiB JSON reply, inline": _large_reply_peak(scene, 5 * MIB, "json"),
        "`execute`, a 50 MiB JSON reply, as a file": _large_reply_peak(scene, 50 * MIB, "file"),
    }
    goals = [
        Goal(
            "The `execute` binary", lambda_binary("execute").stat().st_size / 1e6, "{:.1f} MB", 18
        ),
        Goal("Peak memory of `execute`, ordinary calls", ordinary, "{:.0f} MiB", 22),
    ]
    for world in scene.tenth, scene.full:
        name = f"`list-tools`, {world.tools:,} tools"
        early, late = _listing_peaks(scene, world)
        peaks |= {f"{name}: a search and one page": early, f"{name}: then every page": late}
        goals.append(Goal(f"Peak memory of {name}", late * MIB / 1e6, "{:.0f} MB", 128))
    rows = [[name, f"{peak:.0f} MiB"] for name, peak in peaks.items()]
    return Section("Memory of a newly started function", ["", "Peak"], rows, goals)
