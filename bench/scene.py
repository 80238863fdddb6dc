"""What the parts of one run share. Each piece is made when a part first needs it."""

import sys
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

import worlds
from contenders import start_upstream
from stubs import Stubs
from worlds import World

TOOLS, CONNECTIONS = 20_000, 100_000


class Scene:
    def __init__(self, cleanup: ExitStack, rounds: int, seconds: int) -> None:
        self.rounds = rounds
        self.seconds = seconds
        self.cleanup = cleanup
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="toolgate-")))

    @cached_property
    def upstream(self) -> str:
        return start_upstream(self.folder / "upstream", self.cleanup)

    @cached_property
    def stubs(self) -> Stubs:
        return Stubs(self.cleanup)

    @cached_property
    def single(self) -> World:
        return worlds.single(self.folder / "single", self.upstream)

    @cached_property
    def watched(self) -> World:
        """Like `single`, with an upstream whose calls are counted and whose replies can be set."""
        return worlds.single(self.folder / "watched", self.stubs.servers["upstream"].url)

    @cached_property
    def tenth(self) -> World:
        return self._generated(TOOLS // 10, CONNECTIONS // 10)

    @cached_property
    def full(self) -> World:
        return self._generated(TOOLS, CONNECTIONS)

    def _generated(self, tools: int, connections: int) -> World:
        print(f"  Storing {tools:,} tools and {connections:,} connections", file=sys.stderr)
        return worlds.generated(self.folder / str(tools), self.upstream, tools, connections)
