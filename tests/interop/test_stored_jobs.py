"""Today's binaries finish the work that a release had taken on when it was killed."""

import hashlib
from urllib.parse import parse_qsl

from harness.jobs import work_until
from harness.stored.contents.unfinished import LEAVERS_TOKEN
from harness.stored.releases import reads
from harness.stored.services import FAKE
from harness.stored.views import code_of

pytest_plugins = ["harness.stored.pytest_plugin"]


def form_values(requests, target, name):
    forms = [dict(parse_qsl(sent.body.decode())) for sent in requests if sent.target == target]
    return [form[name] for form in forms]


def rows_naming(old, text):
    """How many the release had left, and how many there are now."""
    now = [" ".join(row) for row in old.scene.gateway.rows()]
    return [sum(text in row for row in rows) for rows in (old.rows, now)]


@reads("needs erased", since="0.2.0")
def test_an_erasure_is_finished(old):
    # First in this file, so that the connection is still stored and only its mark refuses the call.
    assert code_of(old.admin.execute("leaver", "SIGNIN_READ")) == "not_connected"

    revoked = form_values(old.finish_work().to_provider, "/revoke", "token")

    assert revoked == [LEAVERS_TOKEN]
    tag = hashlib.sha256(b"user:leaver").hexdigest()[:32]
    assert rows_naming(old, f"CONNECTION#{tag}") == rows_naming(old, f"FILE#{tag}") == [1, 0]


@reads(r"CALL#\w+ queued#exec_\w+", r"JOB#[a-z]+#\d+ \d+#job_\w+", since="0.2.0")
def test_a_queued_write_is_sent_and_a_begun_one_is_not_sent_again(old):
    (sent,) = old.finish_work().to_upstream

    queued, begun = (
        old.admin.ok("GET", f"/api/v1/executions/{old.notes[name]}")
        for name in ("queuedCall", "begunCall")
    )
    assert sent.body == b'{"text":"queued"}'
    assert sent.headers["authorization"] == f"Bearer {FAKE}-token"
    assert (queued["state"], queued["data"]) == ("done", {"ok": True})
    assert (begun["state"], begun["outcome"]) == ("done", "outcome_unknown")


@reads(since="0.2.0")
def test_a_plugins_removal_is_finished(old):
    old.finish_work()

    assert rows_naming(old, f"REVISION#{old.notes['removedPlugin']}") == [1, 0]


@reads(since="0.2.0")
def test_an_idle_grant_is_renewed(old):
    spent = form_values(old.finish_work().to_provider, "/token", "refresh_token")

    assert spent == [old.notes["idleGrant"]]
    assert old.admin.statuses("idler") == ["active"]


@reads("needs revokedIfUnconfirmed", since="0.2.0")
def test_a_grant_that_nobody_confirms_is_revoked(old):
    gateway, provider = old.scene.gateway, old.services.provider
    connection, revocations = old.notes["abandonedConnection"], provider.revocations
    assert code_of(old.admin.execute("abandoned", "STRICT_READ")) == "not_connected"

    (job,) = old.admin.ok("GET", "/api/v1/admin/jobs", kind="discard")["jobs"]
    old.admin.ok("POST", f"/api/v1/admin/jobs/{job['id']}/retry")
    work_until(gateway, lambda: rows_naming(old, connection) == [1, 0], "the grant's end")

    assert provider.revocations == revocations + 1
