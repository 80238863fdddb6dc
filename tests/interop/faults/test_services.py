"""The service or its OAuth provider fails, on each target."""

import pytest

from faults.execution_log import stored_ids
from faults.injector import CUT, FAILED_REPLY, LOST_REPLY, TOO_MANY, late_reply
from faults.services import READ, TOKEN, WRITE
from faults.targets import CALL_SECONDS
from faults.user import User, outcome

TOO_LATE = late_reply(CALL_SECONDS + 20)


@pytest.fixture(params=["hasty_serve", "hasty_stack"], ids=["serve", "lambda"])
def gateway(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("fault", "times", "expected", "sent"),
    [
        (LOST_REPLY, 2, "success", 3),
        (LOST_REPLY, None, "upstream_error", 3),
        (TOO_LATE, None, "timeout", 1),
    ],
    ids=["cut twice", "always cut", "too late"],
)
def test_a_read_is_sent_up_to_three_times(gateway, services, fault, times, expected, sent):
    user = User(gateway.admin, services)

    with services.faults.during(READ, fault, times):
        reply = user.read()

    assert (outcome(reply), user.sent()) == (expected, sent)
    assert reply["executionId"] in stored_ids(gateway)


@pytest.mark.parametrize(
    ("fault", "expected", "sent"),
    [
        (CUT, "outcome_unknown", 0),
        (LOST_REPLY, "outcome_unknown", 1),
        (TOO_LATE, "outcome_unknown", 1),
        (FAILED_REPLY, "upstream_error", 1),
    ],
    ids=str,
)
def test_a_write_that_may_have_happened_is_not_sent_again(gateway, services, fault, expected, sent):
    user = User(gateway.admin, services)

    with services.faults.during(WRITE, fault, times=1):
        reply = user.write()

    assert outcome(reply) == expected
    # After a time-out, a busy machine may leave no time to store the result.
    assert outcome(user.write()) in (expected, "in_progress")
    assert user.sent() == sent


def test_a_write_that_was_turned_away_can_be_repeated(gateway, services):
    user = User(gateway.admin, services)

    with services.faults.during(WRITE, TOO_MANY):
        reply = user.write()

    assert (outcome(reply), user.sent()) == ("upstream_error", 0)
    assert (outcome(user.write()), user.sent()) == ("success", 1)


@pytest.mark.parametrize(
    ("fault", "later", "status"),
    [(CUT, "success", "active"), (LOST_REPLY, "reauth_required", "reauth_required")],
    ids=["before the rotation", "after the rotation"],
)
def test_a_cut_refresh_costs_the_token_only_if_it_was_spent(
    gateway, services, fault, later, status
):
    user = User(gateway.admin, services, "oauth")

    with services.faults.during(TOKEN, fault):
        reply = user.read()

    assert (outcome(reply), user.sent(), user.statuses()) == ("upstream_unreachable", 0, ["active"])
    assert (outcome(user.read()), user.rotations(), user.statuses()) == (later, 1, [status])
