"""`execute` and search with a large catalog and many connections, beside a tenth of each."""

import random

import calls
import catalog
from contenders import Contender, toolgate
from load import race
from parts.functions import cold_ms
from report import RATIO, Goal, Section
from scene import Scene
from worlds import World


def _contenders(world: World) -> list[Contender]:
    users = random.Random(3).sample(range(world.connections), world.connections)
    executions = [calls.execute(world.tool, number) for number in users]
    searches = [calls.search(query) for query in catalog.queries()]
    return [
        toolgate(f"execute, {world.tools:,} tools", world, executions, calls.EXECUTED),
        toolgate(f"search, {world.tools:,} tools", world, searches, calls.FOUND),
    ]


def scale(scene: Scene) -> Section:
    worlds = [scene.tenth, scene.full]
    contenders = [each for world in worlds for each in _contenders(world)]
    results = race(contenders, [1], scene.rounds, max(1, scene.seconds // 2))
    p50s = [result.p50_ms(1) for result in results]
    warm, search = p50s[::2], p50s[1::2]
    cold = cold_ms(scene, [("execute", world) for world in worlds])
    rows = [
        [f"{world.tools:,}", f"{world.connections:,}", *(f"{ms:.3f} ms" for ms in times)]
        for world, *times in zip(worlds, warm, search, cold, strict=True)
    ]
    goals = [
        Goal(f"{name} `execute` at full scale, against a tenth", full / tenth, RATIO, 1.15)
        for name, (tenth, full) in [("Warm", warm), ("Cold", cold)]
    ]
    goals += [
        Goal(f"Search p50 over {world.tools:,} tools, against `execute`", ms / base, RATIO, 5)
        for world, ms, base in zip(worlds, search, warm, strict=True)
    ]
    header = ["Tools", "Connections", "Warm `execute` p50", "Warm search p50", "Cold `execute`"]
    return Section("Scale", header, rows, goals)
