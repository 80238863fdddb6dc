"""Erasures, removals and notices on the emulated Lambdas, killed at each of their writes."""

import json
import time
from contextlib import contextmanager, suppress
from itertools import count
from threading import Lock

import pytest

from faults.aws_faults import aws_injector, store
from faults.injector import CUT, Fault, refusal
from harness.functions import FunctionError
from harness.jobs import change_jobs, deliver_wake_ups, stored_jobs, sweep
from harness.manifests import manifest, renamed
from harness.processes import eventually
from harness.template import Template
from harness.tour.jobs import store_one_of_each_kind

EFFECTS = store("PutItem|DeleteItem|TransactWriteItems") + "|AWSEvents|None"
OF_NOBODY = ("AUDIT", "CATALOG", "PLUGIN", "REVISION", "PIECE", "CLIENT", "DATAKEY")


@pytest.fixture(scope="module")
def own_stack(new_stack, services):
    stack = new_stack()
    services.install(stack.admin)
    return stack


@pytest.fixture(scope="module")
def faults(own_stack):
    return aws_injector(own_stack.functions.values())


@pytest.fixture(scope="module")
def killed_after(own_stack, faults):
    """Kills a function as it asks for one more write, notice or S3 request than `allowed`."""

    @contextmanager
    def killing(name, allowed):
        function, seen, deaths, lock = own_stack.functions[name], count(), [], Lock()

        def answer(request, forward):
            # A starting function opens its connections with unsigned requests.
            if (request.method, request.target) == ("GET", "/"):
                return forward(request)
            with lock:
                if next(seen) < allowed:
                    return forward(request)
                # A request that was sent beside the fatal one must not kill the next process.
                if not deaths:
                    deaths.append(request)
                    function.kill()
            return CUT.answer(request, forward)

        with faults.during(EFFECTS, Fault("killed", answer)), suppress(FunctionError):
            yield deaths
        with lock:
            if deaths:
                function.restart()

    return killing


def end_leases(stack):
    """In place of waiting for that."""
    change_jobs(stack, leased_until="2020-01-01T00:00:00Z")


def finish_at_the_next_sweep(stack):
    end_leases(stack)
    assert sweep(stack) == {"failed": 0, "overdue": 0}
    assert stored_jobs(stack) == {}


def left_of_subjects(stack, aws):
    rows = [row for row in stack.rows() if not row[0].startswith(OF_NOBODY)]
    return rows + list(aws.objects(stack.bucket))


def test_an_erasure_killed_at_each_step_is_finished(own_stack, aws, services, killed_after):
    # Before its first write, nothing has been asked for.
    for allowed in count(1):
        store_one_of_each_kind(own_stack.admin, "ada", "oauth")
        revocations = services.provider.revocations
        assert len(left_of_subjects(own_stack, aws)) == 11

        with killed_after("connect", allowed) as deaths:
            reply = own_stack.admin.request("DELETE", "/api/v1/users", userId="ada")
        assert reply.status_code == (500 if deaths else 200)
        finish_at_the_next_sweep(own_stack)

        assert left_of_subjects(own_stack, aws) == [], f"after {allowed} writes"
        assert services.provider.revocations > revocations
        if not deaths:
            break
    assert allowed > 10


def test_a_removal_is_finished_when_each_worker_is_killed_too(own_stack, services, killed_after):
    admin, path = own_stack.admin, "/api/v1/admin/plugins/gone"
    for allowed in count(1):
        admin.install(renamed(manifest("mock", services.upstream.url), "gone"))
        admin.set_client("gone", services.provider.client)
        plugin = admin.ok("GET", path)["id"]
        assert sum(plugin in " ".join(row) for row in own_stack.rows()) == 5

        with killed_after("admin", allowed) as deaths:
            admin.request("DELETE", path)
        if deaths:
            end_leases(own_stack)
            # It gets as far as its lease.
            with killed_after("worker", 1):
                sweep(own_stack)
            assert [job["attempts"] for job in stored_jobs(own_stack).values()] == [2]
        finish_at_the_next_sweep(own_stack)

        assert admin.request("GET", path).status_code == 404
        assert {row[0] for row in own_stack.rows() if plugin in " ".join(row)} == {"DATAKEY"}
        if not deaths:
            break
    assert allowed > 4


@pytest.fixture
def told(own_stack):
    """The users of the notices that reached the bus since the last look."""
    listener = own_stack.messaging.listen_for_notices()
    return lambda: [event["detail"]["userId"] for event in listener.take_json()]


@pytest.mark.parametrize(
    ("allowed", "copies"),
    [(0, 0), (1, 1), (2, 2), (3, 1), (4, 1)],
    ids=["before the change", "before the bus", "after the bus", "before the job goes", "never"],
)
def test_a_notice_is_sent_if_its_change_was_stored(
    own_stack, services, killed_after, told, allowed, copies
):
    # So that the plugin's data key is not among the writes.
    own_stack.admin.ok("POST", "/api/v1/connections", services.new_account("mock"))
    account = services.new_account("mock")

    with killed_after("connect", allowed) as deaths:
        own_stack.admin.request("POST", "/api/v1/connections", account)
    finish_at_the_next_sweep(own_stack)

    assert bool(deaths) == (allowed < 4)
    assert own_stack.admin.statuses(account["userId"]) == (["active"] if allowed else [])
    assert told().count(account["userId"]) == copies
    assert [row for row in own_stack.rows() if row[0].startswith("NOTICE#")] == []


def connect_while_the_bus_is_down(stack, services, faults):
    account = services.new_account("mock")
    with faults.during("AWSEvents", refusal("no bus", 400)):
        stack.admin.ok("POST", "/api/v1/connections", account)
    return account["userId"]


def test_a_job_whose_wake_up_was_lost_runs_at_the_next_sweep(own_stack, services, faults, told):
    user = connect_while_the_bus_is_down(own_stack, services, faults)
    ((partition, sort),) = stored_jobs(own_stack)
    lost = {"partition": partition, "sort": sort}
    # It becomes visible when the job is due, beside those of jobs that a sweep has finished.
    eventually(lambda: lost in own_stack.messaging.wake_ups.take_json(), "the wake-up")
    assert user not in json.dumps([lost, *stored_jobs(own_stack).values()])
    assert told() == []

    sweep(own_stack)

    assert (told(), stored_jobs(own_stack)) == ([user], {})


def test_a_wake_up_that_comes_early_or_twice_runs_its_job_once(own_stack, services, faults, told):
    user = connect_while_the_bus_is_down(own_stack, services, faults)
    ((partition, sort),) = stored_jobs(own_stack)
    for body in [{"partition": partition, "sort": sort}] * 2 + ["not a job"]:
        own_stack.messaging.wake_ups.send(body)

    deliver_wake_ups(own_stack)

    assert told() == [user]


def test_a_failed_job_is_a_metric_that_the_alarm_reads(own_stack, services, faults, told):
    def metrics():
        lines = own_stack.logs()["worker.log"].splitlines()
        return [json.loads(line) for line in lines if b'"_aws"' in line]

    user = connect_while_the_bus_is_down(own_stack, services, faults)
    assert metrics() == []
    change_jobs(own_stack, attempts=12)
    eventually(lambda: sweep(own_stack)["failed"], "the job to fail")

    (line,), alarm = metrics(), Template().properties("JobsAlarm")
    (directive,) = line["_aws"]["CloudWatchMetrics"]
    assert line["_aws"]["Timestamp"] / 1000 == pytest.approx(time.time(), abs=3600)
    assert directive["Namespace"] == alarm["Namespace"]
    assert directive["Metrics"] == [{"Name": alarm["MetricName"]}]
    assert alarm["Dimensions"] == [{"Name": "Stack", "Value": line["Stack"]}]
    assert line[alarm["MetricName"]] >= alarm["Threshold"]

    (job,) = own_stack.admin.ok("GET", "/api/v1/admin/jobs", state="failed")["jobs"]
    own_stack.admin.ok("POST", f"/api/v1/admin/jobs/{job['id']}/retry")
    deliver_wake_ups(own_stack)
    assert told() == [user]
