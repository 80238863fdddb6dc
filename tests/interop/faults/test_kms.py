"""KMS fails, on the emulated Lambdas."""

import pytest

from faults.aws_faults import DOWN, KMS, PAST_AN_ATTEMPT, THROTTLED
from faults.injector import CUT, LOST_REPLY, silence
from faults.user import outcome


@pytest.fixture
def cold_user(faulty_stack, user):
    """No `execute` holds the data key of this user's credentials."""
    faulty_stack.functions["execute"].restart()
    return user


@pytest.mark.parametrize("fault", [THROTTLED, LOST_REPLY, silence(PAST_AN_ATTEMPT)], ids=str)
def test_one_fault_goes_unnoticed(aws_faults, cold_user, fault):
    with aws_faults.during(KMS, fault, times=1):
        reply = cold_user.read()

    assert (outcome(reply), cold_user.sent()) == ("success", 1)


def test_a_lasting_fault_sends_nothing_and_is_not_remembered(aws_faults, cold_user):
    with aws_faults.during(KMS, CUT):
        reply = cold_user.write()

    assert (outcome(reply), cold_user.sent()) == ("unavailable", 0)
    assert (outcome(cold_user.write()), cold_user.sent()) == ("success", 1)


def test_a_result_that_cannot_be_sealed_still_reaches_the_caller(aws_faults, cold_user):
    # Unwraps the key for credentials, and not the one for results.
    cold_user.read()

    with aws_faults.during(KMS, DOWN):
        reply = cold_user.write()

    assert reply["data"] == {"owner": cold_user.id}
    assert (outcome(cold_user.write()), cold_user.sent()) == ("in_progress", 2)


def test_credentials_that_cannot_be_sealed_are_not_stored(faulty_stack, aws_faults, services):
    faulty_stack.functions["connect"].restart()
    account = services.new_account("mock")

    with aws_faults.during(KMS, THROTTLED):
        reply = faulty_stack.admin.request("POST", "/api/v1/connections", account)

    assert outcome(reply.json()) == "unavailable"
    assert faulty_stack.admin.statuses(account["userId"]) == []
