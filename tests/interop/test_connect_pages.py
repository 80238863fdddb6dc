"""A person connects a real Gitea account in Chromium."""

import pytest

from harness.loopback import Reply
from harness.provider import query_of


@pytest.fixture
def person(new_person):
    return new_person()


@pytest.fixture
def account(app):
    return app.new_account()


@pytest.fixture
def user(account):
    return f"{account.name}@example.com"


def test_a_person_signs_in_and_a_tool_runs_as_them(app, person, account, user):
    link = app.link(user)
    person.page.goto(link)
    person.sees("Connect Gitea", "choice")
    assert user in person.page.inner_text("main")
    assert person.requested == [link]

    person.connect(link, account)

    person.sees("Gitea is connected", "success")
    assert app.login_of(user) == account.name
    authorize = next(url for url in person.requested if "/login/oauth/authorize" in url)
    assert query_of(authorize)["code_challenge_method"] == "S256"
    for used in (person.page.url, link):
        person.page.goto(used)
        person.sees("This link has expired", "expired")
    assert (app.admin.statuses(user), len(app.issued)) == (["active"], 1)


def test_the_key_form_works_from_the_keyboard_and_survives_a_mistake(app, person, account, user):
    page = person.page
    page.goto(app.link(user))
    # Past the first method's heading and its button, to the second method and its field.
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    person.sees("Connect Gitea", "key-form")

    page.keyboard.type("   ")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    person.sees("Connect Gitea", "form-error")
    assert "token" in page.get_by_role("alert").inner_text().lower()
    assert app.admin.statuses(user) == []

    page.get_by_label("Token", exact=True).fill(account.token)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    person.sees("Gitea is connected", "success")
    assert app.login_of(user) == account.name
    assert not any(account.token in url for url in person.requested)


def test_a_denied_consent_leaves_the_connection_as_it_was(app, person, account, user):
    existing = app.admin.connect(user, app.slug, {"token": account.token})
    person.reach_consent(app.link(user, connectionId=existing["id"]), app.new_account())

    person.press("Cancel")

    person.sees("Access was denied", "denied")
    assert (app.login_of(user), app.issued) == (account.name, [])


def test_a_providers_error_stays_text(app, person, account, user):
    refusal = b'{"error":"invalid_client","error_description":"<b>Unknown</b> client"}'
    app.relay = lambda _: Reply(400, refusal)

    person.connect(app.link(user), account)

    person.sees("The sign-in did not work", "provider-error")
    assert "<b>Unknown</b> client" in person.page.inner_text("main")
    assert app.admin.statuses(user) == []


def test_a_sign_in_cannot_be_finished_in_another_browser(app, person, new_person, account, user):
    person.reach_consent(app.link(user), account)
    other = new_person()
    other.page.goto(person.page.url)
    other.page.locator("#user_name").fill(account.name)
    other.page.locator("#password").fill(account.password)
    other.press("Sign In")

    other.press("Authorize Application")

    other.sees("This began in another browser", "other-browser")
    assert (app.admin.statuses(user), app.issued) == ([], [])
