"""Each function's role allows what the function did in this run, and nothing more."""

from dataclasses import replace

import pytest

from harness.iam import LEADING_KEYS, Access, accesses, allows, put_event, single_grants
from harness.template import Template
from harness.tour.embeddings import BEDROCK_MODELS, search_with

ROLES = {spec.name: spec.statements for spec in Template().functions()}
# Lambda itself writes the logs and polls the queue.
USED_BY_LAMBDA = ("logs:", "sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes")


def deployments(stack):
    """Each role that the stack's functions have had, and the accesses made under it."""
    return [
        (spec, with_fallbacks({access for call in calls for access in accesses(call)}))
        for function in stack.functions.values()
        for spec, calls in function.deployments
    ]


def with_fallbacks(made):
    """Whoever reads a copy reads the record itself where there is none."""
    originals = {"KEY": "KEYS", "PLUGIN": "CATALOG"}
    return made | {
        replace(access, context=((LEADING_KEYS, originals[family]),))
        for access in made
        if access.action == "dynamodb:GetItem"
        and (family := access.partition.partition("#")[0]) in originals
    }


def on_table(action, partition):
    return Access(f"dynamodb:{action}", "Table.Arn", (("dynamodb:LeadingKeys", partition),))


@pytest.mark.last
@pytest.mark.timeout(360)
def test_every_call_of_the_suite_is_allowed(stack, stacks, take_tour):
    take_tour(stack)

    denied = {
        (spec.name, access.action, access.partition.partition("#")[0])
        for each in stacks
        for spec, needed in deployments(each)
        for access in needed
        if not allows(spec.statements, access)
    }
    assert denied == set()


@pytest.mark.timeout(360)
def test_every_grant_is_used(new_stack, take_tour):
    stack = new_stack()
    take_tour(stack)
    for model in BEDROCK_MODELS:
        search_with(stack, {"bedrock": model})
    stack.prepare_new_key()
    assert stack.admin.ok("POST", "/api/v1/admin/rotation/rewrap")["moved"] > 0

    granted, used = set(), set()
    for spec, needed in deployments(stack):
        for grant in single_grants(spec.statements):
            # Keys differ between deployments, so they count as one resource.
            resource = "" if grant["Action"].startswith("kms:") else grant["Resource"]
            label = (spec.name, grant["Action"], resource, str(grant["Condition"]))
            granted.add(label)
            if grant["Action"].startswith(USED_BY_LAMBDA) or any(
                allows([grant], each) for each in needed
            ):
                used.add(label)
    assert granted - used == set()


SCOPED = (("kms:EncryptionContext:toolgate:scope", "a-plugin"),)
FOR_CALLS = (("kms:EncryptionContext:toolgate:scope", "calls"),)
FOR_SIGN_IN = (("kms:EncryptionContext:toolgate:scope", "sign-in"),)
OPENERS = ROLES.keys() - {"list-plugins", "sign-in"}
RUNNERS = {"events", "execute", "mcp"}
WATCHERS = {"triggers", "worker"}
ERASERS = {"connect", "worker"}


@pytest.mark.parametrize(
    ("access", "holders"),
    [
        (Access("kms:Decrypt", "Key.Arn", SCOPED), OPENERS),
        (Access("kms:GenerateDataKey", "Key.Arn", SCOPED), {"admin", "connect"}),
        (Access("kms:GenerateDataKey", "Key.Arn", FOR_CALLS), OPENERS - {"list-tools"}),
        (Access("kms:GenerateDataKey", "Key.Arn", FOR_SIGN_IN), {"admin", "connect", "sign-in"}),
        (Access("kms:Decrypt", "Key.Arn", FOR_CALLS), OPENERS),
        (Access("kms:Decrypt", "Key.Arn"), set()),
        (Access("dynamodb:Scan", "Table.Arn"), set()),
        (on_table("PutItem", "KEYS"), {"admin"}),
        (on_table("PutItem", "KEY#key_1"), {"admin"}),
        (on_table("PutItem", "CATALOG"), {"admin"}),
        (on_table("PutItem", "PLUGIN#MOCK"), {"admin"}),
        (on_table("PutItem", "PIECE#1"), {"admin", "worker"}),
        (on_table("PutItem", "CONNECTION#1"), OPENERS),
        (on_table("PutItem", "CLIENT"), {"admin"}),
        (on_table("PutItem", "LINK#1"), {"connect", "execute", "mcp"}),
        (on_table("PutItem", "APPROVAL#1"), {"admin", "connect", *RUNNERS}),
        (on_table("PutItem", "TOKEN#1"), {"admin", "connect"}),
        (on_table("PutItem", "PERSON#1"), {"sign-in"}),
        (on_table("DeleteItem", "PERSON#1"), {"admin", "sign-in", *ERASERS}),
        (on_table("GetItem", "ATTEMPT#1"), {"sign-in"}),
        (on_table("PutItem", "ATTEMPT#1"), {"sign-in"}),
        (on_table("PutItem", "MCPCLIENT#1"), {"sign-in"}),
        (on_table("PutItem", "AUDIT"), {"admin", "connect", "execute"}),
        (on_table("Query", "AUDIT"), {"admin"}),
        (on_table("DeleteItem", "AUDIT"), set()),
        (on_table("GetItem", "REGISTRATION#1"), {"connect"}),
        (on_table("DeleteItem", "CONNECTION#1"), ERASERS),
        (on_table("GetItem", "CALL#1"), {"worker", *RUNNERS}),
        (on_table("GetItem", "APPROVAL#1"), RUNNERS),
        (put_event("Bus.Arn", "connection.reauth_required"), OPENERS),
        (put_event("Bus.Arn", "tool.execute"), set()),
        (Access("sqs:SendMessage", "Queue.Arn"), set()),
        (Access("s3:GetObject", "Bucket.Arn/file_1"), RUNNERS | WATCHERS),
        (Access("s3:PutObject", "Bucket.Arn/file_1"), {"connect", *RUNNERS, *WATCHERS}),
        (Access("s3:DeleteObject", "Bucket.Arn/file_1"), ERASERS),
        (on_table("PutItem", "JOB#erasure#0"), {"admin", *ERASERS}),
        (on_table("PutItem", "JOB#keepalive#0"), OPENERS),
        (on_table("DeleteItem", "JOB#keepalive#0"), {"admin", *ERASERS}),
        (on_table("PutItem", "JOB#removal#0"), {"admin", "worker"}),
        (on_table("DeleteItem", "PIECE#1"), {"admin", "worker"}),
        (on_table("PutItem", "TRIGGER#1"), {"admin", *WATCHERS}),
        (on_table("PutItem", "ROUTE#1"), {"triggers"}),
        (on_table("GetItem", "EVENT#1"), {"worker"}),
        (on_table("Query", "EVENT#1"), {"triggers", *ERASERS}),
        (on_table("PutItem", "JOB#call#0"), {"admin", "worker", *RUNNERS}),
        (Access("sqs:SendMessage", "CallQueue.Arn"), {"admin", "worker", *RUNNERS}),
    ],
    ids=lambda value: f"{value.action} {value.partition}" if isinstance(value, Access) else "",
)
def test_only_these_functions_hold_a_sensitive_right(access, holders):
    assert {name for name, statements in ROLES.items() if allows(statements, access)} == holders


def test_a_given_key_replaces_the_stacks_own_and_the_previous_one_only_decrypts():
    specs = Template({"KeyArn": "new", "PreviousKeyArn": "old"}).functions()

    allowed = {
        (action, key)
        for spec in specs
        for action in ("Decrypt", "GenerateDataKey")
        for key in ("new", "old", "Key.Arn")
        if allows(spec.statements, Access(f"kms:{action}", key, SCOPED))
    }
    assert allowed == {("Decrypt", "new"), ("GenerateDataKey", "new"), ("Decrypt", "old")}
    assert {spec.environment["TOOLGATE_KMS_KEY_ARN"] for spec in specs} == {"new"}
