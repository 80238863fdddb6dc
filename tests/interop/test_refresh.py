"""Gitea takes each refresh token once, so a second refresher would lose the account."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from harness.gateways import Serve
from harness.gitea import Gitea
from harness.gitea_app import already_expired
from harness.loopback import Reply, http_client

TOKEN_SECONDS = 3
HOLDER_TIMEOUT_MS = 2000
# A third of the holder's time for a call, and no less than this.
LEASE_SECONDS = 3
# Not enough to wait out two leases, so a call that succeeds waited for one at most.
WAITER_TIMEOUT_MS = int(2 * LEASE_SECONDS * 1000)


@pytest.fixture(scope="module")
def hasty_gitea(tmp_path_factory, cleanup):
    return Gitea(tmp_path_factory.mktemp("gitea"), cleanup, TOKEN_SECONDS)


@pytest.fixture
def expired_user(new_person):
    """Connects an account whose access token is dead. The user has the account's name."""

    def connect(app):
        account, as_usual = app.new_account(), app.relay
        app.relay = already_expired
        new_person().connect(app.link(account.name), account)
        app.relay = as_usual
        return account.name

    return connect


def test_calls_go_on_through_five_expiries(gateway, hasty_gitea, new_app, new_person):
    app = new_app(gateway, hasty_gitea)
    account = app.new_account()
    new_person().connect(app.link(account.name), account)

    end = time.monotonic() + 5 * TOKEN_SECONDS + 1
    while time.monotonic() < end:
        assert app.login_of(account.name) == account.name
        time.sleep(0.2)

    presented = [form["refresh_token"] for form in app.refreshes]
    assert len(presented) >= 5
    assert presented == [tokens["refresh_token"] for tokens in app.issued[:-1]]
    with http_client() as http:
        first = {"authorization": f"Bearer {app.issued[0]['access_token']}"}
        assert http.get(f"{hasty_gitea.url}/api/v1/user", headers=first).status_code == 401
        assert "already used" in http.post(app.token_url, data=app.refreshes[0]).text


def assert_one_refresh_serves_100_calls(app, user, clients):
    def slowly(forward):
        # Time for every process to find the token expired.
        time.sleep(1)
        return forward()

    app.relay = slowly
    start = threading.Barrier(100)

    def call(number):
        start.wait()
        return app.login_of(user, clients[number % len(clients)])

    with ThreadPoolExecutor(100) as pool:
        assert list(pool.map(call, range(100))) == [user] * 100
    assert len(app.refreshes) == 1


def test_four_processes_refresh_once(serve, gitea, new_app, expired_user):
    app = new_app(serve, gitea)
    clients = [serve.admin, *(serve.sibling().admin for _ in range(3))]

    assert_one_refresh_serves_100_calls(app, expired_user(app), clients)


def test_eight_lambdas_refresh_once(new_stack, gitea, new_app, expired_user):
    stack = new_stack(copies={"execute": 8})
    app = new_app(stack, gitea)

    assert_one_refresh_serves_100_calls(app, expired_user(app), [stack.admin])
    # Each copy unwraps the data key once, so all eight took part.
    assert sum(call.service == "kms" for call in stack.functions["execute"].recorder.calls) == 8


@pytest.fixture
def holder(gateway, app):
    """A client of a process that takes short leases, and a way to kill it and get another."""
    if isinstance(gateway, Serve):
        doomed, waiter = gateway.sibling(HOLDER_TIMEOUT_MS), gateway.sibling(WAITER_TIMEOUT_MS)
        yield doomed.admin, doomed.process.kill, waiter.admin
        return
    function = gateway.functions["execute"]
    usual = function.spec

    def restart_with(timeout_ms):
        timeout = {"TOOLGATE_TIMEOUT_MS": str(timeout_ms)}
        function.spec = replace(usual, environment=usual.environment | timeout)
        function.restart()

    restart_with(HOLDER_TIMEOUT_MS)
    yield gateway.admin, lambda: restart_with(WAITER_TIMEOUT_MS), gateway.admin
    function.spec = usual
    function.restart()


def kill_during_refresh(app, user, holder, *, after_rotation):
    """Returns a client of a process that is still alive."""
    doomed, kill, survivor = holder
    as_usual, killed = app.relay, threading.Event()

    def fatal(forward):
        app.relay = as_usual
        if after_rotation:
            forward()
        kill()
        killed.set()
        return Reply(503)

    app.relay = fatal
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(app.call, user, doomed)
        assert killed.wait(30)
        assert call.exception() or call.result().status_code == 500
    return survivor


def test_a_killed_refresher_holds_others_up_for_one_lease(app, expired_user, holder):
    user = expired_user(app)

    survivor = kill_during_refresh(app, user, holder, after_rotation=False)

    assert app.login_of(user, survivor) == user
    assert (len(app.refreshes), app.admin.statuses(user)) == (1, ["active"])


def test_a_kill_after_the_providers_rotation_asks_for_a_new_sign_in(app, expired_user, holder):
    user = expired_user(app)

    survivor = kill_during_refresh(app, user, holder, after_rotation=True)

    for _ in range(2):
        reply = app.call(user, survivor)
        assert (reply.status_code, reply.json()["code"]) == (409, "reauth_required"), reply.text
    assert (len(app.refreshes), app.admin.statuses(user)) == (2, ["reauth_required"])
