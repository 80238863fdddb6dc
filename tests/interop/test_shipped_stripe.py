"""The shipped Stripe plugin against localstripe, an emulator that reads Stripe's form encoding."""

import sys
import uuid

import pytest

from harness.client import succeeded
from harness.loopback import http_client
from harness.processes import Process, free_port
from harness.shipped import shipped

KEY = "sk_test_localstripe"
# Its own command listens on every interface, and saves its state to a fixed path.
LOCALSTRIPE = """
import sys
from aiohttp import web
from localstripe.server import app, store
store.dump_to_disk = lambda: None
web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]))
"""


@pytest.fixture(scope="module")
def stripe(serve, tmp_path_factory, cleanup):
    """A client of localstripe, to set a scene or to see what a tool really did."""
    port = free_port()
    log = tmp_path_factory.mktemp("localstripe") / "localstripe.log"
    process = Process([sys.executable, "-c", LOCALSTRIPE, str(port)], log)
    cleanup.callback(process.kill)
    process.wait_for_port(port)
    url = f"http://127.0.0.1:{port}"
    serve.admin.install(shipped("stripe") | {"baseUrl": f"{url}/v1", "proxy": {"origins": [url]}})
    with http_client(base_url=f"{url}/v1", auth=(KEY, "")) as client:
        yield client


@pytest.fixture
def execute(serve, stripe):
    user = f"user-{uuid.uuid4()}"
    serve.admin.connect(user, "stripe", {"token": KEY})
    return lambda tool, **params: serve.admin.execute(user, f"STRIPE_{tool}", params)


@pytest.fixture
def call(execute):
    return lambda tool, **params: succeeded(execute(tool, **params))["data"]


def save_card(stripe, customer, number):
    card = {"card[number]": number, "card[exp_month]": 12, "card[exp_year]": 2060, "card[cvc]": 123}
    token = succeeded(stripe.post("/tokens", data=card))["id"]
    succeeded(stripe.post(f"/customers/{customer}/sources", data={"source": token}))


def test_a_customer_is_created_charged_and_refunded(stripe, call):
    details = {"name": "Zoë & Co", "email": "zoe+shop@example.com", "metadata": {"plan": "a=b"}}
    customer = call("CREATE_CUSTOMER", **details)["id"]
    assert details.items() <= succeeded(stripe.get(f"/customers/{customer}")).items()
    found = call("LIST_CUSTOMERS", email=details["email"])
    assert ([each["id"] for each in found["data"]], found["has_more"]) == ([customer], False)
    save_card(stripe, customer, "4242424242424242")

    charge = call("CREATE_CHARGE", customer=customer, amount=1050, currency="usd")["id"]
    held = succeeded(stripe.get(f"/charges/{charge}"))
    assert (held["customer"], held["amount"], held["status"]) == (customer, 1050, "succeeded")

    refunds = [call("CREATE_REFUND", charge=charge, amount=amount)["id"] for amount in (50, 1000)]
    held = succeeded(stripe.get(f"/charges/{charge}"))
    assert (held["amount_refunded"], held["refunded"]) == (1050, True)
    assert {each["id"] for each in call("LIST_REFUNDS", charge=charge)["data"]} == set(refunds)
    assert call("GET_CHARGE", charge=charge)["refunded"] is True


def test_a_declined_card_is_an_error_with_its_reason(stripe, call, execute):
    customer = call("CREATE_CUSTOMER", name="Ada")["id"]
    save_card(stripe, customer, "4000000000000341")
    reply = execute("CREATE_CHARGE", customer=customer, amount=1050, currency="usd")
    assert reply.json()["code"] == "upstream_error"
    assert "card_declined" in reply.text
