"""Mixed load under faults and kills, on each target. `-s` shows its figures."""

from contextlib import ExitStack, closing
from pprint import pformat

import pytest

from faults.erasures import rows_of
from faults.exchanges import NO_REPLY
from faults.execution_log import printed_entries, stored_ids
from faults.figures import acknowledged_calls, figures, memory_by_quarter
from faults.lost_tokens import UNEXPLAINED, lost_tokens
from faults.services import Services
from faults.soak import KILLS, SECONDS, SEED, TOKEN_SECONDS, Soak
from faults.targets import LambdaTarget, ServeTarget

# Caches and the allocator are still filling in a short run.
GROWTH_MIB = 3

pytestmark = pytest.mark.timeout(300 + 2 * SECONDS)


@pytest.fixture(scope="module", params=["serve", "lambda"])
def soak(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("soak")
    with ExitStack() as cleanup:
        services = cleanup.enter_context(closing(Services(TOKEN_SECONDS, SEED)))
        if request.param == "serve":
            target = ServeTarget(folder, cleanup, SEED)
        else:
            target = LambdaTarget(request.getfixturevalue("aws"), folder, cleanup, SEED)
        services.install(target.gateway.admin)
        soak = Soak(target, services, cleanup)
        soak.run()
        print(f"\n\nSoak of {request.param}\n{figures(soak)}")
        yield soak


def test_calls_succeed_between_the_faults(soak):
    succeeded = {each.kind for each in soak.under_faults if each.outcome == "success"}

    assert succeeded >= {"read", "oauth read", "keyed write"}
    assert len(soak.kills) == KILLS
    assert soak.services.faults.injected


def test_jobs_triggers_and_sign_ins_meet_the_faults(soak):
    tried = {each.kind for each in soak.under_faults}

    assert tried >= {"keyed async write", "async read", "erasure", "poll", "hook", "refresh"}


def test_only_a_kill_leaves_a_request_without_a_reply(soak):
    unanswered = [each for each in soak.journal.exchanges if each.outcome == NO_REPLY]

    assert [
        each
        for each in unanswered
        if not any(kill.overlaps(each.began, each.ended) for kill in soak.kills)
    ] == []


def test_no_acknowledged_connection_is_lost(soak):
    lost = lost_tokens(soak)

    for user, read in soak.load.last_reads.items():
        if user in lost:
            assert soak.target.gateway.admin.statuses(user) == ["reauth_required"]
        else:
            assert read.reply.get("data") == {"owner": user}, read


def test_no_write_is_sent_twice(soak):
    notes = soak.services.notes()
    writes = (each for each in soak.journal.exchanges if each.note and not each.is_queued)
    acknowledged = {each.note for each in writes if each.execution.get("success")}

    assert {note: times for note, times in notes.items() if times > 1} == {}
    assert acknowledged - notes.keys() == set()


def test_every_acknowledged_call_is_in_the_log_or_on_standard_output(soak):
    kept = stored_ids(soak.target.gateway) | printed_entries(soak.target.folder).keys()
    calls = acknowledged_calls(soak)
    missing = [calls[execution] for execution in calls.keys() - kept]

    assert calls
    assert not missing, pformat(missing)


def test_every_queued_call_ends_with_a_true_outcome(soak):
    notes, results = soak.services.notes(), soak.async_calls.results

    assert "success" in {result.get("outcome") for result in results.values()}
    for execution, queued in soak.async_calls.queued().items():
        result = results[execution]
        assert result.get("state") == "done", (queued, result)
        if result["outcome"] == "success":
            assert result.get("data") == {"owner": queued.user}, (queued, result)
            assert queued.note is None or queued.note in notes
        else:
            # A read runs again after a kill, so only its service can fail it.
            excuses = ["upstream_error", *(["outcome_unknown"] if queued.note else [])]
            assert result["outcome"] in excuses, (queued, result)


def test_every_job_is_finished(soak):
    assert soak.jobs_left == []


def test_nothing_is_left_of_an_erased_user(soak):
    gateway, erased = soak.target.gateway, soak.erasures.erased()

    assert erased
    assert rows_of(set(soak.load.users["mock"]), gateway)
    assert rows_of(erased, gateway) == []


def test_every_event_is_delivered_under_one_id(soak):
    events, owed = soak.events, soak.owed_events()
    kinds = {"polled item", "hooked item", "connection.created", "execution.finished"}
    ids = [each for of_event in events.webhook_ids().values() for each in of_event]

    assert {event.kind for event in owed} >= kinds
    assert events.undelivered(owed) == set()
    assert events.under_several_ids() == {}
    assert len(ids) == len(set(ids))


def test_every_notice_reaches_the_bus_or_the_log(soak):
    assert soak.events.unpublished(soak.owed_events()) == set()


def test_a_sign_in_works_until_it_is_ended_and_never_after(soak):
    assert soak.journal.acknowledged("sign-out")
    assert soak.journal.acknowledged("revocation")
    assert soak.sign_ins.lost == []
    assert soak.sign_ins.revived == []


def test_tokens_are_lost_only_in_the_rotation_window(soak):
    assert soak.services.provider.refreshes > 0
    assert [user for user, cause in lost_tokens(soak).items() if cause == UNEXPLAINED] == []


def test_memory_stays_flat(soak):
    _, second, _, last = memory_by_quarter(soak)

    assert last - second < GROWTH_MIB
