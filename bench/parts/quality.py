"""How well search ranks, on labelled sets: folders with tools.jsonl and queries.jsonl."""

import json
import math
import re
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import mean
from typing import Any

from harness.gateways import Serve
from report import Goal, Section
from scene import Scene

DEPTH = 5
TARGETS = {"toole": 0.53, "restbench": 0.50}


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def _tool(slug: str, tool: dict[str, Any]) -> dict[str, Any]:
    """Keeps the words that search reads. The tool is never called, so its types may go."""
    properties = tool.get("inputSchema", {}).get("properties", {})
    return {
        "slug": slug,
        "name": tool["name"],
        "description": tool["description"],
        "method": "GET",
        "path": re.sub("[{}]", "", tool.get("path", "/")),
        "inputSchema": {"type": "object", "properties": {name: {} for name in properties}},
    }


def _plugins(tools: list[Any]) -> list[dict[str, Any]]:
    toolkits = defaultdict(list)
    for tool in tools:
        toolkits[tool["toolkit"]].append(tool)
    return [
        {
            "slug": f"k{number}",
            "name": name,
            "baseUrl": "https://service.example",
            "authMethods": [{"type": "none"}],
            "tools": [_tool(f"K{number}_T{place}", tool) for place, tool in enumerate(members)],
        }
        for number, (name, members) in enumerate(toolkits.items())
    ]


def _ndcg(ranked: list[str], relevant: set[str]) -> float:
    gains = [1 / math.log2(place + 2) for place in range(DEPTH)]
    # By name, so that two toolkits' tools of one name earn a single gain.
    earned = sum(gains[ranked.index(name)] for name in relevant if name in ranked)
    return earned / sum(gains[: len(relevant)])


def _score(folder: Path, tools: list[Any], queries: list[Any]) -> float:
    folder.mkdir()
    with ExitStack() as cleanup:
        admin = Serve(folder, cleanup, log_level="info").admin
        for plugin in _plugins(tools):
            admin.install(plugin)

        def ranked(query: str) -> list[str]:
            found = admin.ok("GET", "/api/v1/tools/search", q=query, limit=DEPTH)["tools"]
            return [tool["name"] for tool in found]

        return mean(_ndcg(ranked(each["query"]), set(each["relevant"])) for each in queries)


def labelled_sets(folder: Path) -> list[Path]:
    return sorted(path.parent for path in folder.resolve().rglob("queries.jsonl"))


def quality(scene: Scene, sets: list[Path]) -> Section:
    rows, goals = [], []
    for number, folder in enumerate(sets):
        tools, queries = _lines(folder / "tools.jsonl"), _lines(folder / "queries.jsonl")
        score = _score(scene.folder / f"set-{number}", tools, queries)
        rows.append([f"`{folder.name}`", f"{len(tools):,}", f"{len(queries):,}", f"{score:.3f}"])
        if target := TARGETS.get(folder.name):
            measure = f"Search nDCG@{DEPTH} on `{folder.name}`"
            goals.append(Goal(measure, score, "{:.3f}", target, at_least=True))
    return Section("Search quality", ["Set", "Tools", "Queries", f"nDCG@{DEPTH}"], rows, goals)
