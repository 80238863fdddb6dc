"""Puts faults between a loopback server and whoever calls it."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from harness.loopback import Reply, Request, Server

Forward = Callable[[Request], Reply]


@dataclass(frozen=True)
class Fault:
    name: str
    answer: Callable[[Request, Forward], Reply]

    def __str__(self) -> str:
        return self.name


def _hang_up() -> Reply:
    # The server takes this for a closed connection, and closes its own end.
    raise ConnectionAbortedError


def _after(seconds: float, action: Callable[[], Reply]) -> Reply:
    time.sleep(seconds)
    return action()


def refusal(name: str, status: int, body: object = None) -> Fault:
    """The request is not carried out."""
    return Fault(name, lambda *_: Reply(status, json.dumps(body or {}).encode()))


def afterwards(name: str, action: Callable[[Reply], Reply]) -> Fault:
    """The request is carried out, and `action` gets the reply."""
    return Fault(name, lambda request, forward: action(forward(request)))


def silence(seconds: float) -> Fault:
    return Fault("silence", lambda *_: _after(seconds, _hang_up))


def late_request(seconds: float) -> Fault:
    """The request is carried out even if its sender has given up by then."""
    return Fault("late request", lambda request, forward: _after(seconds, lambda: forward(request)))


def late_reply(seconds: float) -> Fault:
    return afterwards("late reply", lambda reply: _after(seconds, lambda: reply))


CUT = Fault("cut connection", lambda *_: _hang_up())
LOST_REPLY = afterwards("lost reply", lambda _: _hang_up())
FAILED_REPLY = afterwards("503 after acting", lambda _: Reply(503))
TOO_MANY = refusal("429", 429)


@dataclass(eq=False)
class Rule:
    pattern: str
    fault: Fault
    times: int | None
    chance: float
    hits: int = 0


@dataclass(frozen=True)
class Injection:
    fault: Fault
    request: Request


def method_and_target(request: Request) -> str:
    return f"{request.method} {request.target}"


class Injector:
    """Rules match the start of a request's label, and the newest that applies wins."""

    def __init__(
        self, *servers: Server, label: Callable[[Request], str] = method_and_target, seed: int = 0
    ) -> None:
        self.injected: list[Injection] = []
        self._rules: list[Rule] = []
        self._label = label
        self._random = Random(seed)
        self._lock = threading.Lock()
        for server in servers:
            server.respond = self._before(server.respond)

    def add(self, pattern: str, fault: Fault, times: int | None = None, chance: float = 1) -> Rule:
        rule = Rule(pattern, fault, times, chance)
        with self._lock:
            self._rules.insert(0, rule)
        return rule

    def remove(self, rule: Rule) -> None:
        with self._lock:
            self._rules.remove(rule)

    def clear(self) -> None:
        with self._lock:
            self._rules.clear()

    @contextmanager
    def during(self, pattern: str, fault: Fault, times: int | None = None) -> Iterator[None]:
        """Fails if nothing met the fault, since the test would then prove nothing."""
        rule = self.add(pattern, fault, times)
        try:
            yield
        finally:
            self.remove(rule)
        if not rule.hits:
            raise AssertionError(f"no request matched {pattern}")

    def _before(self, forward: Forward) -> Forward:
        def respond(request: Request) -> Reply:
            fault = self._choose(request)
            return fault.answer(request, forward) if fault else forward(request)

        return respond

    def _choose(self, request: Request) -> Fault | None:
        label = self._label(request)
        with self._lock:
            for rule in self._rules:
                applies = rule.hits != rule.times and re.match(rule.pattern, label)
                if applies and self._random.random() < rule.chance:
                    rule.hits += 1
                    self.injected.append(Injection(rule.fault, request))
                    return rule.fault
        return None
