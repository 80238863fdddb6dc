"""Faults that keep a gateway from finishing its work. It still writes every record itself."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import httpx

from harness.functions import FunctionError
from harness.gateways import Gateway, LambdaStack, Serve
from harness.loopback import Reply, Request, Server
from harness.stored.scene import Scene


def _alter(serve: Serve, script: str) -> None:
    with closing(sqlite3.connect(serve.data / "toolgate.db")) as database:
        database.executescript(script)


def hang_at(scene: Scene, server: Server, action: Callable[[], object]) -> None:
    """Returns once `action` has led to a request to `server`, which answers no more."""
    arrived, is_over = threading.Event(), threading.Event()
    scene.cleanup.callback(is_over.set)

    def hang(_: Request) -> Reply:
        arrived.set()
        is_over.wait()
        return Reply(503)

    def act() -> None:
        with suppress(httpx.TransportError, FunctionError):
            action()

    server.respond = hang
    threading.Thread(target=act, daemon=True).start()
    assert arrived.wait(30), "no request arrived"


@contextmanager
def failing_to_delete_revisions(gateway: Gateway) -> Iterator[None]:
    if isinstance(gateway, LambdaStack):
        with gateway.functions["admin"].recorder.refusing("Query"):
            yield
        return
    assert isinstance(gateway, Serve)
    refuse = """
        CREATE TRIGGER refuse BEFORE DELETE ON items WHEN OLD.pk LIKE 'REVISION#%'
        BEGIN SELECT RAISE(ABORT, 'refused by a test'); END"""
    _alter(gateway, refuse)
    yield
    _alter(gateway, "DROP TRIGGER refuse")


@contextmanager
def ending_in_a_crash(gateway: Gateway) -> Iterator[None]:
    """No worker takes a job that is added inside the block. At its end the gateway is killed."""
    if isinstance(gateway, LambdaStack):
        yield
        for function in gateway.functions.values():
            function.kill()
        return
    # Its worker cannot be turned off, so new jobs wait in a partition that it does not read.
    assert isinstance(gateway, Serve)
    hide = """
        CREATE TRIGGER hide AFTER INSERT ON items
        WHEN NEW.pk LIKE 'JOB#%' AND CAST(NEW.data AS TEXT) ->> 'leased_until' IS NULL
        BEGIN UPDATE items SET pk = '-' || pk WHERE pk = NEW.pk AND sk = NEW.sk; END"""
    _alter(gateway, hide)
    yield
    gateway.process.kill()
    # As the last to close the database, this also folds the write-ahead log into it.
    _alter(gateway, "DROP TRIGGER hide; UPDATE items SET pk = substr(pk, 2) WHERE pk LIKE '-%'")
