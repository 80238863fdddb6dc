"""DynamoDB fails while a connection is made, renewed or deleted, on the emulated Lambdas."""

import pytest

from faults.aws_faults import DOWN, PUT_CONNECTION, THROTTLED, store
from faults.injector import LOST_REPLY, afterwards, late_reply
from faults.services import TOKEN
from faults.user import User, outcome

# The SDK's attempts at one request.
ATTEMPTS = 3


@pytest.mark.parametrize(
    ("fault", "times", "is_acknowledged", "is_stored"),
    [(LOST_REPLY, 1, True, True), (LOST_REPLY, None, False, True), (THROTTLED, None, False, False)],
    ids=["reply lost once", "reply always lost", "refused"],
)
def test_a_connection_is_stored_once_or_not_at_all(
    faulty_stack, aws_faults, services, fault, times, is_acknowledged, is_stored
):
    admin, account = faulty_stack.admin, services.new_account("mock")
    user = account["userId"]

    with aws_faults.during(PUT_CONNECTION, fault, times):
        reply = admin.request("POST", "/api/v1/connections", account)

    assert reply.is_success if is_acknowledged else outcome(reply.json()) == "unavailable"
    assert admin.statuses(user) == (["active"] if is_stored else [])
    assert admin.execute(user, "MOCK_READ").is_success == is_stored
    assert services.calls_by(user) == is_stored


def test_a_disconnect_whose_reply_is_lost_still_revokes(faulty_stack, aws_faults, services):
    user = User(faulty_stack.admin, services, "oauth")
    revocations = services.provider.revocations

    with aws_faults.during(store("DeleteItem|TransactWriteItems", "CONNECTION#"), LOST_REPLY, 1):
        faulty_stack.admin.ok("DELETE", f"/api/v1/connections/{user.connection['id']}")

    assert user.statuses() == []
    assert services.provider.revocations == revocations + 1


def test_no_refresh_starts_when_the_lease_took_most_of_the_call(hasty_stack, aws_faults, services):
    user = User(hasty_stack.admin, services, "oauth")

    # Within an attempt, and leaving less than a quarter of the call.
    with aws_faults.during(PUT_CONNECTION, late_reply(2.7), times=1):
        reply = user.read()

    assert (user.rotations(), user.sent()) == (0, 0)
    assert outcome(reply) in ("upstream_unreachable", "unavailable")


def test_without_a_lease_the_provider_is_not_asked(faulty_stack, aws_faults, services):
    user = User(faulty_stack.admin, services, "oauth")

    with aws_faults.during(PUT_CONNECTION, THROTTLED):
        reply = user.read()

    assert (outcome(reply), user.rotations(), user.sent()) == ("unavailable", 0, 0)
    assert (outcome(user.read()), user.rotations()) == ("success", 1)


@pytest.mark.parametrize("fault", [DOWN, LOST_REPLY], ids=str)
def test_a_new_token_is_kept_through_a_short_outage(faulty_stack, aws_faults, services, fault):
    user, rules = User(faulty_stack.admin, services, "oauth"), []

    def start_outage(reply):
        rules.append(aws_faults.add(PUT_CONNECTION, fault, times=ATTEMPTS))
        return reply

    with services.faults.during(TOKEN, afterwards("outage", start_outage)):
        reply = user.read()
    (rule,) = rules
    aws_faults.remove(rule)

    assert (outcome(reply), rule.hits) == ("success", ATTEMPTS)
    assert (user.read()["data"], user.rotations()) == ({"owner": user.id}, 1)
