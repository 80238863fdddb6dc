"""`toolgate serve` beside other programs that do the same call."""

from statistics import median

import calls
from contenders import fastmcp, nginx_floor, toolgate
from load import Rounds, race
from report import RATIO, Goal, Section
from scene import Scene

BUSY = 16
HEADER = [f"Calls/s, {BUSY} connections", "Start to first call", "Peak memory"]


def _cells(result: Rounds) -> list[str]:
    return [
        f"{result.calls_per_second(BUSY):,.0f}",
        f"{median(result.starts_ms):,.0f} ms",
        f"{median(result.peaks_mib):.0f} MiB",
    ]


def _rate_goal(measure: str, peer: Rounds, ours: Rounds, limit: float) -> Goal:
    ratio = ours.calls_per_second(BUSY) / peer.calls_per_second(BUSY)
    return Goal(measure, ratio, RATIO, limit, at_least=True)


def execute(scene: Scene) -> Section:
    world = scene.single
    pair = [
        nginx_floor(scene.folder / "floor", scene.upstream),
        toolgate("`toolgate serve`", world, [calls.execute(world.tool)], calls.EXECUTED),
    ]
    floor, ours = results = race(pair, [1, BUSY], scene.rounds, scene.seconds)
    return Section(
        "`execute` beside nginx",
        ["", "p50, 1 connection", *HEADER],
        [
            [contender.name, f"{result.p50_ms(1):.3f} ms", *_cells(result)]
            for contender, result in zip(pair, results, strict=True)
        ],
        [
            _rate_goal("`execute` calls a second, against nginx", floor, ours, 0.25),
            Goal("`execute` p50, against nginx", ours.p50_ms(1) / floor.p50_ms(1), RATIO, 4),
        ],
    )


def mcp(scene: Scene) -> Section:
    world = scene.single
    call = calls.mcp_call("execute_tool", {"tool": world.tool, "params": calls.PARAMS})
    headers = calls.MCP_HEADERS | {"x-user-id": calls.user(0)}
    pair = [
        fastmcp(scene.folder / "fastmcp", scene.upstream),
        toolgate("`toolgate serve`", world, [call], calls.CALLED_BY_MCP, headers),
    ]
    peer, ours = results = race(pair, [BUSY], scene.rounds, scene.seconds)
    return Section(
        "`/mcp` beside FastMCP",
        ["", *HEADER],
        [[each.name, *_cells(result)] for each, result in zip(pair, results, strict=True)],
        [_rate_goal("`/mcp` calls a second, against FastMCP", peer, ours, 15)],
    )
