"""Mixed load under faults and kills, on each target. `-s` shows its figures."""

from contextlib import ExitStack, closing

import pytest

from faults.execution_log import printed_entries, stored_ids
from faults.figures import acknowledged_calls, figures, memory_by_quarter
from faults.load import NO_REPLY, Load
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
            target = ServeTarget(folder, cleanup)
        else:
            target = LambdaTarget(request.getfixturevalue("aws"), folder, cleanup, SEED)
        services.install(target.gateway.admin)
        soak = Soak(target, services, cleanup.enter_context(closing(Load(target, services))))
        soak.run()
        print(f"\n\nSoak of {request.param}\n{figures(soak)}")
        yield soak


def test_calls_succeed_between_the_faults(soak):
    succeeded = {each.kind for each in soak.under_faults if each.outcome == "success"}

    assert succeeded >= {"read", "oauth read", "keyed write"}
    assert len(soak.kills) == KILLS
    assert soak.services.faults.injected


def test_only_a_kill_leaves_a_request_without_a_reply(soak):
    unanswered = [each for each in soak.load.exchanges if each.outcome == NO_REPLY]

    assert [
        each
        for each in unanswered
        if not any(kill.overlaps(each.began, each.ended) for kill in soak.kills)
    ] == []


def test_no_acknowledged_connection_is_lost(soak):
    lost = lost_tokens(soak)

    for user, read in soak.last_reads.items():
        if user in lost:
            assert soak.target.gateway.admin.statuses(user) == ["reauth_required"]
        else:
            assert read.reply.get("data") == {"owner": user}, read


def test_no_keyed_write_is_sent_twice(soak):
    notes = soak.services.notes()
    acknowledged = {
        each.note for each in soak.load.exchanges if each.note and each.execution.get("success")
    }

    assert {note: times for note, times in notes.items() if times > 1} == {}
    assert acknowledged - notes.keys() == set()


def test_every_acknowledged_call_is_in_the_log_or_on_standard_output(soak):
    kept = stored_ids(soak.target.gateway) | printed_entries(soak.target.folder).keys()
    calls = acknowledged_calls(soak)

    assert calls
    assert calls - kept == set()


def test_tokens_are_lost_only_in_the_rotation_window(soak):
    assert soak.services.provider.refreshes > 0
    assert [user for user, cause in lost_tokens(soak).items() if cause == UNEXPLAINED] == []


def test_memory_stays_flat(soak):
    _, second, _, last = memory_by_quarter(soak)

    assert last - second < GROWTH_MIB
