import json

import pytest

from harness.capped import KB
from harness.client import succeeded
from limits.edges import ON_LAMBDA, TIME_CAP, code_of, edge, edges, padded
from limits.mcp_server import lister, plugin_of, tool

pytestmark = TIME_CAP


def offer(capped, pages):
    capped.upstream.respond = lister(pages)
    capped.admin.install(plugin_of("remote", capped.upstream.url))


def sync(pages_of):
    def attempt(capped, size):
        offer(capped, pages_of(size))
        return capped.admin.request("POST", "/api/v1/admin/plugins/remote/sync", {})

    return attempt


def one_to_a_page(count, **members):
    return [[tool(f"t{number}", **members)] for number in range(count)]


@ON_LAMBDA
@edges(
    edge("tools", 25_000, "too_large", sync(lambda n: [[tool(f"t{i}") for i in range(n)]])),
    edge("pages", 500, "too_large", sync(one_to_a_page), 502),
    edge("16 MB", 65, "too_large", sync(lambda n: one_to_a_page(n, description="x" * 250 * KB))),
)
def test_a_list_is_synced_only_inside(capped, attempt, inside, past, code):
    assert code_of(attempt(capped, past)) == code
    assert len(succeeded(attempt(capped, inside))["added"]) == inside


def test_a_live_list_past_a_limit_gives_the_stored_one_and_a_warning(capped):
    offer(capped, [[tool(f"t{number}") for number in range(25_001)]])

    listed = capped.admin.ok("GET", "/api/v1/tools", plugin="remote", userId="ada")

    assert listed["tools"] == []
    assert [warning["plugin"] for warning in listed["warnings"]] == ["remote"]


@pytest.mark.parametrize(
    ("tool_of", "limit"),
    [
        pytest.param(
            lambda n: json.loads(padded(tool(f"t{n}", title="PAD"), n)), 256 * KB, id="tool"
        ),
        pytest.param(lambda n: tool("t" * n), 256, id="name"),
    ],
)
def test_a_tool_past_a_limit_is_skipped(capped, tool_of, limit):
    synced = succeeded(sync(lambda n: [[tool_of(n), tool_of(n + 1)]])(capped, limit))

    (warning,) = synced["warnings"]
    assert "256" in warning
    assert len(synced["added"]) == 1
