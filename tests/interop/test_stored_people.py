"""People and MCP clients stay signed in from one release to the next."""

from contextlib import ExitStack, closing

import pytest

from harness.client import succeeded
from harness.identity import MCP_CLIENT_ADDRESS
from harness.stored.releases import reads
from harness.stored.services import FAKE
from harness.stored.visitors import LastingVisitor

pytest_plugins = ["harness.stored.pytest_plugin"]


@pytest.fixture
def browser_of(old):
    """With the cookies that the release gave that person, if any."""
    with ExitStack() as browsers:
        yield lambda user: browsers.enter_context(
            closing(LastingVisitor(old.admin, user, old.notes["cookies"].get(user)))
        )


@reads(r"PERSON#\w+ sig_\w+", since="0.2.0")
def test_a_session_keeps_its_person_and_role(old, browser_of):
    for user, status in (("boss", 200), ("ada", 403)):
        browser = browser_of(user)

        assert succeeded(browser.session())["userId"] == user
        assert browser.request("GET", "/api/v1/admin/keys").status_code == status


@reads("CATALOG SIGNIN", r"ATTEMPT#\w+ attempt", since="0.2.0")
def test_a_sign_in_that_had_left_for_the_provider_is_finished_once(old, browser_of):
    browser, left_for = browser_of("latecomer"), old.notes["leftForProvider"]

    # The provider wants the stored client's secret.
    assert browser.return_from_provider(left_for).status_code == 303
    assert succeeded(browser.session())["userId"] == "latecomer"
    assert browser_of("latecomer").return_from_provider(left_for).is_client_error


@reads(r"PERSON#\w+ identity", since="0.2.0")
def test_a_user_id_stays_bound_to_its_account(old, browser_of):
    namesake = browser_of("ada/2")

    refusal = namesake.return_from_provider(namesake.leave_for_provider())

    assert "belongs to another account" in refusal.text
    with closing(LastingVisitor(old.admin, "ada")) as owner:
        owner.sign_in()


@reads(since="0.2.0")
def test_an_mcp_client_calls_within_its_limits_and_refreshes(old, browser_of, received):
    stored = old.notes["mcpClient"]

    for get_tokens in (lambda: stored, lambda: browser_of("ada").refresh(stored)):
        client = old.admin.with_key(get_tokens()["access_token"])
        client.mcp("execute_tool", {"tool": "MOCK_READ"})
        write = {"tool": "MOCK_WRITE", "params": {"text": ""}}
        assert client.mcp_result("execute_tool", write)["isError"]

    assert [sent.headers["authorization"] for sent in received] == [f"Bearer {FAKE}-ada"] * 2


@reads(r"MCPCLIENT#\w+ client", since="0.2.0")
def test_an_mcp_client_keeps_its_name_and_return_address(old, browser_of):
    def consent_page(address):
        asked = {"response_type": "code", "client_id": old.notes["mcpClient"]["client_id"]}
        asked |= {"code_challenge_method": "S256", "code_challenge": "c" * 43}
        asked["redirect_uri"] = address
        return browser_of("stranger").request("GET", "/oauth/authorize", params=asked)

    page = consent_page(MCP_CLIENT_ADDRESS)

    assert page.status_code == 200
    assert "Assistant" in page.text
    assert consent_page("https://other.example/back").status_code == 400
