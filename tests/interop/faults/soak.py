"""Runs the load for a while, under faults, store outages and kills."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random

from faults.injector import CUT, FAILED_REPLY, LOST_REPLY, TOO_MANY, afterwards, late_reply
from faults.load import NO_REPLY, OAUTH_ACCOUNTS, Exchange, Load
from faults.services import READ, TOKEN, WRITE, Services
from faults.targets import CALL_SECONDS, Target
from harness.loopback import Reply
from harness.processes import eventually

SECONDS = int(os.environ.get("TOOLGATE_SOAK_SECONDS", 15))
KILLS = int(os.environ.get("TOOLGATE_SOAK_KILLS", 4))
SEED = int(os.environ.get("TOOLGATE_SOAK_SEED", 1))

CLIENTS = 12
TOKEN_SECONDS = 2
OUTAGES = max(1, SECONDS // 30)
# Outcomes that pass, so that a later try says more.
UNSETTLED = (NO_REPLY, "in_progress", "unavailable", "upstream_unreachable", "timeout")


@dataclass(frozen=True)
class Span:
    began: float
    ended: float

    def overlaps(self, began: float, ended: float) -> bool:
        return self.began <= ended and began <= self.ended


class Soak:
    def __init__(self, target: Target, services: Services, load: Load) -> None:
        self.target, self.services, self.load = target, services, load
        # Each lasts until the new process is up.
        self.kills: list[Span] = []
        self.outages: list[Span] = []
        # In MiB, at even intervals.
        self.memory: list[float] = []
        # The exchanges of the run itself, without those that prepare it or check on it.
        self.under_faults: list[Exchange] = []
        # Made after the faults have ended: by user, and by note.
        self.last_reads: dict[str, Exchange] = {}
        self.last_writes: dict[str, Exchange] = {}
        self._began = 0.0
        self._is_over = threading.Event()

    def run(self) -> None:
        random = Random(SEED)
        self._warm_up(random)
        first = len(self.load.exchanges)
        self._start_faults()
        self._began = time.monotonic()
        with ThreadPoolExecutor(CLIENTS + 3) as pool:

            def start(job: Callable[[Random], None]) -> Callable[[], None]:
                return pool.submit(job, Random(random.random())).result

            clients = [start(self._call) for _ in range(CLIENTS)]
            try:
                for finish in [start(self._kill), start(self._fail_store), start(self._weigh)]:
                    finish()
            finally:
                self._is_over.set()
            for finish in clients:
                finish()
        self.under_faults = self.load.exchanges[first:]
        self.target.faults.clear()
        self.services.faults.clear()
        self._check_back(random)

    def _warm_up(self, random: Random) -> None:
        """Also gives the steady process its first call, before which a Lambda does not exist."""
        for plugin, users in self.load.users.items():
            while len(users) < OAUTH_ACCOUNTS:
                self.load.connect(random, plugin)
        self.target.steady.execute(self.load.users["mock"][0], "MOCK_READ")

    def _start_faults(self) -> None:
        self.target.start_faults()
        for fault in (CUT, LOST_REPLY, FAILED_REPLY, TOO_MANY):
            self.services.faults.add(f"{READ}|{WRITE}", fault, chance=0.02)
            self.services.faults.add(TOKEN, fault, chance=0.01)
        too_late = late_reply(CALL_SECONDS + 0.5)
        self.services.faults.add(f"{READ}|{WRITE}|{TOKEN}", too_late, chance=0.003)

    def _wait_until(self, share: float) -> None:
        """`share` is of the whole run."""
        time.sleep(max(0, self._began + share * SECONDS - time.monotonic()))

    def _call(self, random: Random) -> None:
        while not self._is_over.wait(random.uniform(0, 2 * CLIENTS / self.target.steps_a_second)):
            self.load.step(random)

    def _weigh(self, _: Random) -> None:
        for sample in range(1, 41):
            self._wait_until(sample / 40)
            self.memory.append(self.target.memory_mib())

    def _fail_store(self, random: Random) -> None:
        for turn in range(OUTAGES):
            self._wait_until((turn + random.uniform(0.2, 0.6)) / OUTAGES)
            began = time.monotonic()
            with self.target.store_outage(turn):
                # Some end within a call, and some outlast it.
                time.sleep(random.uniform(1, CALL_SECONDS + 1))
            self.outages.append(Span(began, time.monotonic()))

    def _kill(self, random: Random) -> None:
        for turn in range(KILLS):
            self._wait_until((turn + random.uniform(0.1, 0.6)) / KILLS)
            # Chance alone would seldom hit the two moments at which a kill costs most.
            self._kill_after((WRITE, TOKEN, None)[turn % 3])

    def _kill_after(self, pattern: str | None) -> None:
        """With `pattern`, when such a request has been carried out and not yet answered."""
        carried_out, killed = threading.Event(), threading.Event()

        def hold_back(reply: Reply) -> Reply:
            carried_out.set()
            killed.wait(CALL_SECONDS)
            return reply

        if pattern:
            rule = self.services.faults.add(pattern, afterwards("held for a kill", hold_back), 1)
            carried_out.wait(2)
            self.services.faults.remove(rule)
        began = time.monotonic()
        self.target.kill()
        killed.set()
        self.target.restart()
        self.kills.append(Span(began, time.monotonic()))

    def _check_back(self, random: Random) -> None:
        """Uses every connection and every key once more."""
        for plugin, users in self.load.users.items():
            for user in users:
                self.last_reads[user] = self._settled(partial(self.load.read, random, plugin, user))
        writes = (each for each in self.under_faults if each.kind == "keyed write")
        for note, user in {each.note: each.user for each in writes if each.note}.items():
            self.last_writes[note] = self._settled(partial(self.load.write, random, user, note))

    def _settled(self, send: Callable[[], Exchange]) -> Exchange:
        def probe() -> Exchange | None:
            exchange = send()
            if exchange.outcome in UNSETTLED:
                time.sleep(0.5)
                return None
            # Keeps to the pace of the run.
            time.sleep(exchange.ended - exchange.began)
            return exchange

        return eventually(probe, "a lasting outcome", seconds=60)
