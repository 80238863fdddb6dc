"""Credentials wait until the operator's backend says who was signed in when the link ended."""

import pytest

from harness.client import succeeded
from harness.provider import query_of


@pytest.fixture(params=["confirm", "confirmUrl"])
def finished(request, app, upstream, new_person):
    """A link made for a user and finished with an account, and how to confirm it."""
    back = f"{upstream.url}/back"
    options = {"confirm": True, "redirectUrl": back} if request.param == "confirm" else {}
    app.admin.ok("PATCH", "/api/v1/admin/settings", {"confirmUrl": None if options else back})
    try:
        account, person = app.new_account(), new_person()
        user = f"for-{account.name}"
        person.connect(app.link(user, **options), account)
    finally:
        app.admin.ok("PATCH", "/api/v1/admin/settings", {"confirmUrl": None})
    (returned,) = (query_of(sent.target) for sent in upstream.received if "/back" in sent.target)
    return user, account, returned


def confirm(app, returned, signed_in):
    path = f"/api/v1/connections/{returned['connectionId']}/confirm"
    return app.admin.request("POST", path, {"userId": signed_in, "code": returned["code"]})


def assert_unusable(app, user, returned):
    assert app.call(user).json()["code"] == "not_connected"
    chosen = app.call(user, connectionId=returned["connectionId"])
    assert chosen.json()["code"] in ("not_connected", "not_found")


def test_a_link_finished_by_its_user_works_once_confirmed(app, finished):
    user, account, returned = finished
    assert app.admin.statuses(user) == ["pending"]
    assert_unusable(app, user, returned)

    succeeded(confirm(app, returned, user))

    assert app.login_of(user) == account.name
    assert confirm(app, returned, user).status_code == 404


def test_a_link_finished_by_someone_else_never_works(app, finished):
    user, account, returned = finished
    assert_unusable(app, user, returned)

    assert confirm(app, returned, account.name).status_code == 403

    assert confirm(app, returned, user).status_code == 404
    for either in (user, account.name):
        assert_unusable(app, either, returned)
        assert app.admin.statuses(either) == []
