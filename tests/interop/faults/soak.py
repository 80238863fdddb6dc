"""Runs the load for a while, under faults, store outages and kills."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from faults.activity import Activity
from faults.async_calls import AsyncCalls
from faults.backlog import hasten_waiting, unfinished_jobs
from faults.erasures import Erasures
from faults.events import Event, Events, owed
from faults.exchanges import Exchange, Journal
from faults.injector import (
    CUT,
    FAILED_REPLY,
    LOST_REPLY,
    TOO_MANY,
    Injector,
    afterwards,
    late_reply,
)
from faults.load import Load
from faults.services import ASYNC_WRITE, READ, TOKEN, WRITE, Services
from faults.sign_ins import SignIns
from faults.targets import CALL_SECONDS, Target
from faults.triggers import Triggers
from harness.loopback import Reply
from harness.processes import eventually

SECONDS = int(os.environ.get("TOOLGATE_SOAK_SECONDS", 15))
KILLS = int(os.environ.get("TOOLGATE_SOAK_KILLS", 4))
SEED = int(os.environ.get("TOOLGATE_SOAK_SEED", 1))

TOKEN_SECONDS = 2
OUTAGES = max(1, SECONDS // 30)
DRAIN_SECONDS = 60
DELIVERY = "POST /"


@dataclass(frozen=True)
class Span:
    began: float
    ended: float

    def overlaps(self, began: float, ended: float) -> bool:
        return self.began <= ended and began <= self.ended


@dataclass(frozen=True)
class Aim:
    """A kill comes when such a request has been carried out and not yet answered."""

    faults: Injector
    pattern: str


def _side_by_side(jobs: list[Callable[[Random], None]], random: Random) -> None:
    with ThreadPoolExecutor(len(jobs)) as pool:
        for running in [pool.submit(job, Random(random.random())) for job in jobs]:
            running.result()


class Soak:
    def __init__(self, target: Target, services: Services, cleanup: ExitStack) -> None:
        self.target, self.services = target, services
        admin = target.gateway.admin
        self.journal = journal = cleanup.enter_context(closing(Journal(target)))
        # First, so that no process has cached that there is no webhook.
        self.events = Events(target, cleanup, SEED)
        self.load = Load(journal, target, services)
        self.async_calls = AsyncCalls(journal, self.load)
        self.erasures = Erasures(journal, self.load, services)
        self.sign_ins = SignIns(journal, self.load, target, cleanup, SEED)
        self.triggers = Triggers(journal, admin, cleanup, SEED)
        self._activities = (
            self.load,
            self.async_calls,
            self.erasures,
            self.triggers,
            self.sign_ins,
        )
        # The faults of the servers that the gateway calls.
        self.outside = {
            "service": services.faults,
            "polled list": self.triggers.faults,
            "receiver": self.events.faults,
            "identity provider": self.sign_ins.faults,
        }
        # Each lasts until the new process is up.
        self.kills: list[Span] = []
        self.outages: list[Span] = []
        # In MiB, at even intervals.
        self.memory: list[float] = []
        # The exchanges of the run itself, without those that prepare it or check on it.
        self.under_faults: list[Exchange] = []
        self.jobs_left: list[Any] = []
        self._began = 0.0
        self._is_over = threading.Event()

    def run(self) -> None:
        random = Random(SEED)
        # The others need its users.
        self.load.warm_up(random)
        _side_by_side([each.warm_up for each in self._activities if each is not self.load], random)
        with self.target.working():
            first = len(self.journal.exchanges)
            self._start_faults()
            self._began = time.monotonic()
            clients = [
                partial(self._keep_at, each)
                for each in self._activities
                for _ in range(each.clients)
            ]
            _side_by_side([*clients, self._disturb], random)
            self.under_faults = self.journal.exchanges[first:]
            for faults in (self.target.faults, *self.outside.values()):
                faults.clear()
            _side_by_side([each.check_back for each in self._activities], random)
            self._drain()
        self.async_calls.read_results(random)

    def owed_events(self) -> set[Event]:
        return owed(self.journal, self.async_calls, self.triggers)

    def _disturb(self, random: Random) -> None:
        try:
            _side_by_side([self._kill, self._fail_store, self._weigh], random)
        finally:
            self._is_over.set()

    def _start_faults(self) -> None:
        self.target.start_faults()
        for fault in (CUT, LOST_REPLY, FAILED_REPLY, TOO_MANY):
            self.services.faults.add(f"{READ}|{WRITE}", fault, chance=0.02)
            self.services.faults.add(TOKEN, fault, chance=0.01)
            self.triggers.faults.add(READ, fault, chance=0.03)
            self.events.faults.add(DELIVERY, fault, chance=0.03)
            self.sign_ins.faults.add(TOKEN, fault, chance=0.02)
        too_late = late_reply(CALL_SECONDS + 0.5)
        self.services.faults.add(f"{READ}|{WRITE}|{TOKEN}", too_late, chance=0.003)

    def _wait_until(self, share: float) -> None:
        """`share` is of the whole run."""
        time.sleep(max(0, self._began + share * SECONDS - time.monotonic()))

    def _keep_at(self, activity: Activity, random: Random) -> None:
        pause = activity.clients / (activity.pace * self.target.steps_a_second)
        while not self._is_over.wait(random.uniform(0, 2 * pause)):
            activity.step(random)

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
        # Chance alone would seldom hit the moments at which a kill costs most.
        kills = [
            (Aim(self.services.faults, WRITE), ["sign-in"]),
            (Aim(self.services.faults, ASYNC_WRITE), ["worker"]),
            (Aim(self.events.faults, DELIVERY), ["worker"]),
            (Aim(self.services.faults, TOKEN), ["triggers", "mcp"]),
            (None, ["worker", "triggers", "sign-in", "mcp"]),
            (Aim(self.triggers.faults, READ), ["triggers"]),
            (Aim(self.sign_ins.faults, TOKEN), ["sign-in"]),
            (None, ["worker", "triggers", "sign-in", "mcp"]),
        ]
        for turn in range(KILLS):
            self._wait_until((turn + random.uniform(0.1, 0.6)) / KILLS)
            self._kill_after(*kills[turn % len(kills)])

    def _kill_after(self, aim: Aim | None, functions: list[str]) -> None:
        carried_out, killed = threading.Event(), threading.Event()

        def hold_back(reply: Reply) -> Reply:
            carried_out.set()
            killed.wait(CALL_SECONDS)
            return reply

        if aim:
            rule = aim.faults.add(aim.pattern, afterwards("held for a kill", hold_back), 1)
            carried_out.wait(2)
            aim.faults.remove(rule)
        began = time.monotonic()
        self.target.kill(functions)
        killed.set()
        self.target.restart()
        self.kills.append(Span(began, time.monotonic()))

    def _drain(self) -> None:
        """Running out of time is no error here, since the tests say better what is missing."""
        admin, owed_events = self.target.gateway.admin, self.owed_events()

        def is_drained() -> bool:
            self.jobs_left = unfinished_jobs(admin)
            # One job can hand over to another while they are being listed.
            if not self.jobs_left and not self.events.undelivered(owed_events):
                return True
            hasten_waiting(admin, self.jobs_left)
            time.sleep(1)
            return False

        with suppress(TimeoutError):
            eventually(is_drained, "the jobs to end", DRAIN_SECONDS)
