"""Each function's role allows what the function did in this run, and nothing more."""

import pytest

from harness.iam import Access, accesses, allows, single_grants
from harness.template import Template

ROLES = {spec.name: spec.statements for spec in Template().functions()}


def needed_by(function):
    return {access for call in function.recorder.calls for access in accesses(call)}


def on_table(action, partition):
    return Access(f"dynamodb:{action}", "Table.Arn", (("dynamodb:LeadingKeys", partition),))


@pytest.mark.last
def test_every_call_of_the_suite_is_allowed(stack, stacks, take_tour):
    take_tour(stack)

    denied = {
        (name, access.action, access.partition.partition("#")[0])
        for each in stacks
        for name, function in each.functions.items()
        for access in needed_by(function)
        if not allows(function.spec.statements, access)
    }
    assert denied == set()


@pytest.mark.last
def test_every_grant_is_used(stack, take_tour):
    take_tour(stack)

    unused = []
    for name, function in stack.functions.items():
        needed = needed_by(function)
        unused += [
            (name, grant["Action"], grant["Condition"])
            for grant in single_grants(function.spec.statements)
            # Lambda itself writes the logs.
            if not grant["Action"].startswith("logs:")
            and not any(allows([grant], access) for access in needed)
        ]
    assert unused == []


SCOPED = (("kms:EncryptionContext:toolgate:scope", "a-plugin"),)


@pytest.mark.parametrize(
    ("access", "holders"),
    [
        (Access("kms:Decrypt", "Key.Arn", SCOPED), {"connect", "execute"}),
        (Access("kms:Decrypt", "Key.Arn"), set()),
        (Access("dynamodb:Scan", "Table.Arn"), set()),
        (on_table("PutItem", "KEYS"), {"admin"}),
        (on_table("PutItem", "CATALOG"), {"admin"}),
        (on_table("PutItem", "PIECE#1"), {"admin"}),
        (on_table("PutItem", "CONNECTION#1"), {"connect"}),
        (on_table("Query", "CONNECTION#1"), {"connect", "execute", "list-plugins"}),
    ],
    ids=lambda value: f"{value.action} {value.partition}" if isinstance(value, Access) else "",
)
def test_only_these_functions_hold_a_sensitive_right(access, holders):
    assert {name for name, statements in ROLES.items() if allows(statements, access)} == holders
