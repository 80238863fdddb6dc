"""What a release stored about who may use an account, and about the OAuth clients behind it."""

import hashlib
import re
from contextlib import closing
from unittest.mock import patch

from harness.client import succeeded
from harness.loopback import http_client
from harness.provider import Provider, sign_in
from harness.stored.contents.connections import BACK
from harness.stored.releases import reads
from harness.stored.services import FAKE
from harness.stored.views import code_of

pytest_plugins = ["harness.stored.pytest_plugin"]


@reads(r"TOKEN#\w+ key_\w+", since="0.2.0")
def test_a_user_key_and_a_grant_keep_their_limits(old, received):
    key = old.keys["user"]

    succeeded(key.execute("guest", "MOCK_WRITE"))
    refusals = [
        key.execute("guest", "MOCK_WRITE", {"text": "other"}),
        key.execute("bearer", "MOCK_WRITE"),
        # Only the grant forbids this.
        old.admin.execute("guest", "MOCK_READ"),
    ]

    assert [code_of(reply) for reply in refusals] == ["forbidden"] * 3
    (sent,) = received
    assert sent.body == b'{"text":"fixed"}'
    assert sent.headers["authorization"] == f"Bearer {FAKE}-token"


@reads(r"AUDIT \w+", since="0.2.0")
def test_the_audit_trail_goes_on_from_its_stored_entries(old):
    (stored,) = (view for target, view in old.notes["views"].items() if "/audit" in target)
    key = old.admin.create_key()

    entries = old.admin.ok("GET", "/api/v1/admin/audit", limit=100)["entries"]

    assert {key["id"], *(entry["target"] for entry in stored["entries"])} <= {
        entry["target"] for entry in entries
    }
    (granted,) = (entry for entry in entries if entry["action"] == "grant.created")
    assert granted["target"] == old.notes["grantedConnection"]
    assert granted["detail"]["userHash"] == hashlib.sha256(b"user:guest").hexdigest()[:32]


@reads(r"LINK#\w+ external#[\w-]+#\w+", since="0.2.0")
def test_an_external_id_still_names_its_connection(old):
    again = old.admin.connect("named", "mock", {"token": f"{FAKE}-again"}, externalId="crm-7")
    sent = old.services.sent_for(old.admin, {"userId": "named", "tool": "MOCK_READ"})

    assert again["id"] == old.notes["namedConnection"]
    assert sent["authorization"] == f"Bearer {FAKE}-again"


@reads(r"LOSTCLIENT#\S+ \w+", since="0.2.0")
def test_only_a_lost_client_is_registered_anew(old):
    received, registrations = old.services.provider.received, {}
    for plugin in ("remote", "lost"):
        received.clear()
        link = old.admin.link("joiner", plugin, redirectUrl=BACK)
        assert "connectionId" in sign_in(link, [], "mcp_oauth")
        registrations[plugin] = [sent.target for sent in received].count("/register")

    assert registrations == {"remote": 0, "lost": 1}


@reads(since="0.2.0")
def test_the_operators_client_stays_pinned_to_its_issuer(old):
    link = old.admin.link("joiner", "pinned", redirectUrl=BACK)

    with (
        closing(Provider(FAKE)) as other,
        patch.object(old.services.mcp, "_provider", other),
        http_client() as browser,
    ):
        (proof,) = re.findall(r'name="proof" value="(\w+)"', browser.get(link).text)
        refusal = browser.post(link, data={"proof": proof, "method": "mcp_oauth"})

    assert "names another authorization server" in refusal.text
    assert "connectionId" in sign_in(link, [], "mcp_oauth")
