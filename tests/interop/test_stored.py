"""What each release stored opens whole under today's binaries. See tests/fixtures/README.md."""

import re

from harness.client import succeeded
from harness.halfway import return_from_provider
from harness.provider import sign_in
from harness.stored.releases import reads
from harness.stored.services import FAKE
from harness.stored.views import abridged, code_of, narrowed

pytest_plugins = ["harness.stored.pytest_plugin"]

EXECUTE = "/api/v1/tools/execute"


@reads(r"CATALOG PLUGIN#\w+", "CATALOG STAMP", "CATALOG SETTINGS", r"REVISION#\S+ \d+")
@reads(r"APPROVALS appr_\w+", r"LOG#\w+ exec_\w+")
@reads(r"PLUGIN#\w+ copy", "needs copied", since="0.2.0")
def test_plugins_revisions_keys_settings_connections_approvals_and_log_read_as_they_did(old):
    for target, then in old.notes["views"].items():
        assert narrowed(old.views[target], then) == then, target


@reads(r"PIECE#\S+ \d+#\d+")
@reads("needs borrowedChunks", since="0.2.0")
def test_a_tool_of_each_piece_runs(old, received):
    tools = old.admin.ok("GET", "/api/v1/tools", plugin="wide")["tools"]
    for tool in tools:
        succeeded(old.admin.execute("anyone", tool["slug"]))

    assert [sent.target for sent in received] == [f"/{number}" for number in range(7)]
    assert any(re.fullmatch(r"PIECE#\S+ 0*2#\d+", row) for row in old.rows)


@reads(r"PIECE#\S+ index[12]-\d+#\d+")
def test_search_finds_tools(old):
    for words, slug in (("grape", "WIDE_6"), ("add a note", "MOCK_WRITE")):
        assert old.admin.ok("GET", "/api/v1/tools/search", q=words)["tools"][0]["slug"] == slug


@reads(r"KEYS key_\w+", r"TOKEN#\w+ [0-9a-f]{64}")
@reads(r"KEY#key_\w+ copy", since="0.2.0")
def test_keys_and_tokens_keep_their_rights_and_limits(old):
    def tools_of(client):
        listed = client.ok("GET", "/api/v1/tools", plugin="mock,remote")["tools"]
        return [tool["slug"] for tool in listed]

    token = old.admin.with_key(old.notes["token"]["token"])

    assert tools_of(old.keys["limited"]) == tools_of(old.keys["readOnly"]) == ["MOCK_READ"]
    assert tools_of(token) == ["MOCK_READ"]
    assert token.execute("bearer", "MOCK_READ").is_success
    assert code_of(token.execute("basic", "MOCK_READ")) == "forbidden"
    assert code_of(old.keys["limited"].execute("anyone", "WIDE_0")) == "forbidden"
    assert code_of(old.keys["revoked"].request("GET", "/api/v1/plugins")) == "unauthorized"
    assert old.keys["admin"].request("GET", "/api/v1/admin/keys").is_success
    assert code_of(old.keys["decider"].request("GET", "/api/v1/admin/keys")) == "forbidden"


@reads(r"RATE#\S+ share")
def test_a_rate_limit_remembers_one_call_of_its_two(old):
    statuses = [old.keys["rated"].execute("bearer", "MOCK_READ").status_code for _ in range(2)]

    assert statuses == [200, 429]


@reads(r"CONNECTION#\w+ [\w-]+#conn_\w+", r"CONNECTION#\w+ [\w-]+#lent#conn_\w+")
@reads(r"CLIENT [\w-]+", r"REGISTRATION#\S+ (issuer#)?\w+")
@reads("needs namedSecrets", since="0.2.0")
def test_each_connection_sends_its_credentials_and_renews_a_rejected_token(old):
    for name, connection in old.notes["connections"].items():
        assert old.services.sent_for(old.admin, connection["call"]) == connection["sent"], name

    # The provider wants the stored client's secret, and a refresh token that it issued.
    refreshes = old.services.provider.refreshes
    for name in ("oauth2", "mcp_oauth", "oauth2_client_credentials"):
        connection = old.notes["connections"][name]
        old.services.rejected = connection["sent"]["authorization"]
        renewed = old.services.sent_for(old.admin, connection["call"])["authorization"]
        assert renewed.startswith(f"Bearer {FAKE}-")
        assert renewed != old.services.rejected
    assert old.services.provider.refreshes == refreshes + 2


@reads(r"DATAKEY \S+")
def test_a_new_secret_is_sealed_under_the_stored_data_key(old, received):
    old.admin.connect("newcomer", "mock", {"token": f"{FAKE}-new"})
    succeeded(old.admin.execute("newcomer", "MOCK_READ", idempotencyKey="new"))

    assert [sent.headers["authorization"] for sent in received] == [f"Bearer {FAKE}-new"]


@reads(r"LINK#\w+ \w+")
def test_a_link_goes_on_from_each_stage(old):
    links = old.notes["links"]
    waiting = {
        "unopened": sign_in(old.admin.url + links["unopened"], []),
        "begun": return_from_provider(old.admin.url, links["begun"]),
        "unconfirmed": links["unconfirmed"],
    }

    for user, query in waiting.items():
        path = f"/api/v1/connections/{query['connectionId']}/confirm"
        old.admin.ok("POST", path, {"userId": user, "code": query["code"]})
        sent = old.services.sent_for(old.admin, {"userId": user, "tool": "SIGNIN_READ"})
        assert sent["authorization"].startswith(f"Bearer {FAKE}-")


@reads(r"FILE#\w+ file_\w+")
def test_a_file_is_sent(old, received):
    call = {"agentId": "helper", "tool": "MOCK_UPLOAD"}
    old.admin.ok("POST", EXECUTE, call | {"params": {"file": old.notes["file"]["ref"]}})

    (sent,) = received
    assert sent.body.decode() == old.notes["file"]["text"]
    assert sent.headers["content-type"] == "text/plain"


@reads(r"CALL#\w+ claim#\w+", r"CALL#\w+ result#exec_\w+")
def test_an_idempotency_key_replays(old, received):
    for keyed in old.notes["keyedCalls"]:
        reply = old.admin.request("POST", EXECUTE, keyed["call"])
        other = old.admin.request("POST", EXECUTE, keyed["call"] | {"params": {"text": "other"}})

        assert reply.headers["idempotent-replayed"] == "true"
        assert narrowed(abridged(reply.json()), keyed["reply"]) == keyed["reply"]
        assert code_of(other) == "idempotency_mismatch"
    assert received == []


@reads(r"APPROVAL#\w+ appr_\w+")
def test_only_the_call_that_still_waits_can_be_approved(old, received):
    decisions, repeats = {}, {}
    for fate, held in old.notes["approvals"].items():
        path = f"/api/v1/approvals/{held['id']}"
        decisions[fate] = code_of(
            old.keys["decider"].request("POST", path, {"decision": "approve"})
        )
        repeats[fate] = code_of(old.keys["agent"].request("POST", EXECUTE, held["call"]))
    new = old.keys["agent"].request("POST", EXECUTE, {"tool": "MOCK_WRITE", "params": {"text": ""}})

    assert decisions == {"approve": "conflict", "deny": "conflict", "wait": None}
    assert repeats == {"approve": None, "deny": "forbidden", "wait": None}
    assert code_of(new) == "approval_required"
    (sent,) = received
    assert sent.body == b'{"text":"wait"}'
    assert (
        sent.headers["authorization"] == old.notes["connections"]["lent"]["sent"]["authorization"]
    )
