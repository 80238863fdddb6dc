"""`toolgate serve` on a disk that fills up, and then has room again."""

from contextlib import ExitStack, contextmanager

import pytest

from faults.disk import fillable_serve, set_disk_full
from faults.execution_log import printed_entries, stored_ids
from faults.injector import afterwards
from faults.services import WRITE
from faults.user import User, outcome
from harness.loopback import http_client
from harness.processes import eventually


@pytest.fixture
def own_cleanup():
    with ExitStack() as cleanup:
        yield cleanup


@pytest.fixture
def serve(tmp_path, own_cleanup, services):
    serve = fillable_serve(tmp_path, own_cleanup)
    services.install(serve.admin)
    return serve


@contextmanager
def full_disk(serve):
    set_disk_full(serve, True)
    yield
    set_disk_full(serve, False)


def test_a_read_works_and_its_entry_goes_to_standard_output(serve, services):
    user = User(serve.admin, services)

    with full_disk(serve):
        reply = user.read()

    assert reply["data"] == {"owner": user.id}
    entry = eventually(lambda: printed_entries(serve.folder).get(reply["executionId"]), "the entry")
    assert entry["tool"] == "MOCK_READ"
    later = user.read()
    assert stored_ids(serve) == {later["executionId"]}


def test_a_keyed_write_is_refused_until_there_is_room(serve, services):
    user = User(serve.admin, services)

    with full_disk(serve):
        reply = user.write()

    assert (outcome(reply), user.sent()) == ("unavailable", 0)
    assert (outcome(user.write()), user.sent()) == ("success", 1)


def test_no_refresh_token_is_spent(serve, services):
    user = User(serve.admin, services, "oauth")

    with full_disk(serve):
        reply = user.read()

    assert (outcome(reply), user.rotations()) == ("unavailable", 0)
    assert (outcome(user.read()), user.rotations()) == ("success", 1)


def test_a_write_during_which_the_disk_fills_is_not_sent_again(serve, services):
    user = User(serve.admin, services)

    def fill(reply):
        set_disk_full(serve, True)
        return reply

    with services.faults.during(WRITE, afterwards("full disk", fill)):
        reply = user.write()
    set_disk_full(serve, False)

    assert outcome(reply) == "success"
    assert (outcome(user.write()), user.sent()) == ("in_progress", 1)


def test_a_failed_upload_leaves_no_file_and_can_be_repeated(serve):
    url = serve.admin.announce_file(4, "text/plain", userId="ada")["uploadUrl"]
    before = serve.stored_bytes().keys()

    with http_client() as keyless:
        with full_disk(serve):
            refused = keyless.put(url, content=b"text")

        assert (refused.status_code, serve.stored_bytes().keys()) == (503, before)
        assert keyless.put(url, content=b"text").is_success


def test_a_kill_on_a_full_disk_keeps_what_was_acknowledged(serve, services, tmp_path, own_cleanup):
    user, account = User(serve.admin, services), services.new_account("mock")
    written = user.write()
    set_disk_full(serve, True)
    refused = serve.admin.request("POST", "/api/v1/connections", account)

    serve.process.kill()
    admin = fillable_serve(tmp_path, own_cleanup, beside=serve).admin

    assert (outcome(refused.json()), admin.statuses(account["userId"])) == ("unavailable", [])
    assert (user.write(admin), user.sent()) == (written, 1)
    assert user.read(admin)["data"] == {"owner": user.id}
