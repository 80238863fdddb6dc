"""The stack as SAM sees it, and the settings that protect stored credentials."""

import os
import re
import subprocess
from contextlib import closing
from unittest.mock import ANY

import pytest

from harness.aws import DUMMY_CREDENTIALS, REGION
from harness.iam import LEADING_KEYS
from harness.identity import IdentityProvider
from harness.paths import REPOSITORY, UNOPTIMISED
from harness.template import Template


def sam(*arguments):
    environment = os.environ | DUMMY_CREDENTIALS | {"AWS_DEFAULT_REGION": REGION}
    command = ["sam", *arguments]
    run = subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_sam_validates_and_lints_the_template():
    assert "is a valid SAM Template" in sam("validate", "--lint")


@pytest.mark.builds
@pytest.mark.timeout(1800)
def test_sam_builds_a_binary_of_its_own_for_each_function(tmp_path, monkeypatch):
    for name, value in UNOPTIMISED.items():
        monkeypatch.setenv(name, value)
    sam("build", "--build-dir", tmp_path / "build")

    binaries = {path.read_bytes() for path in tmp_path.glob("build/*/bootstrap")}
    assert len(binaries) == len(Template().functions())
    assert all(binary.startswith(b"\x7fELF") for binary in binaries)


@pytest.mark.parametrize("name", ["Table", "Key"])
def test_data_survives_the_stack(name):
    resource = Template().resources[name]
    assert (resource["DeletionPolicy"], resource["UpdateReplacePolicy"]) == ("Retain", "Retain")


def test_the_table_can_be_restored_and_the_key_rotates():
    template = Template()
    recovery = template.properties("Table")["PointInTimeRecoverySpecification"]
    assert recovery["PointInTimeRecoveryEnabled"] is True
    assert template.properties("Key")["EnableKeyRotation"] is True


def test_the_bucket_is_private_encrypted_and_empties_itself():
    template = Template()
    bucket = template.properties("Bucket")

    assert list(bucket["PublicAccessBlockConfiguration"].values()) == [True] * 4
    assert bucket["BucketEncryption"]["ServerSideEncryptionConfiguration"]
    (rule,) = bucket["LifecycleConfiguration"]["Rules"]
    assert rule == {"Id": ANY, "Status": "Enabled", "ExpirationInDays": 1}
    (only,) = template.properties("BucketPolicy")["PolicyDocument"]["Statement"]
    assert (only["Effect"], only["Resource"]) == ("Deny", ["Bucket.Arn", "Bucket.Arn/*"])
    assert only["Condition"] == {"Bool": {"aws:SecureTransport": "false"}}


def test_the_queue_waits_out_the_function_and_every_failure_is_kept():
    template = Template()
    function, queue = template.properties("EventsFunction"), template.properties("Queue")
    (target,) = template.properties("ExecuteRule")["Targets"]
    source = function["Events"]["Queue"]["Properties"]

    assert queue["VisibilityTimeout"] >= 6 * function["Timeout"]
    assert source["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    assert {
        queue["RedrivePolicy"]["deadLetterTargetArn"],
        target["DeadLetterConfig"]["Arn"],
        function["EventInvokeConfig"]["DestinationConfig"]["OnFailure"]["Destination"],
    } == {"DeadLetterQueue.Arn"}


def test_the_worker_is_woken_by_its_queues_and_sweeps_every_five_minutes():
    template = Template()
    function = template.properties("WorkerFunction")
    sources = {name: event["Properties"] for name, event in function["Events"].items()}

    assert sources["WakeUp"]["Queue"] == "JobQueue.Arn"
    # An instance is not free until its whole batch is done.
    assert (sources["Calls"]["Queue"], sources["Calls"]["BatchSize"]) == ("CallQueue.Arn", 1)
    assert sources["Sweep"] == {"Schedule": "rate(5 minutes)"}
    assert function["Timeout"] > 14 * 60
    for queue in ("JobQueue", "CallQueue"):
        assert template.properties(queue)["VisibilityTimeout"] >= function["Timeout"]


def test_each_role_is_within_iams_default_quota_of_managed_policies():
    roles = [each for each in Template().resources.values() if each["Type"] == "AWS::IAM::Role"]
    assert max(len(role["Properties"]["ManagedPolicyArns"]) for role in roles) <= 10


def test_the_roles_name_exactly_the_partitions_of_the_layout():
    layout = (REPOSITORY / "shared/core/src/infra/store/layout.rs").read_text()
    single = set(re.findall(r'&str = "([A-Z]+)";', layout))
    families = set(re.findall(r'= Family\("([A-Z]+#)"\);', layout))
    granted = {
        pattern
        for spec in Template().functions()
        for statement in spec.statements
        for tests in statement.get("Condition", {}).values()
        for pattern in tests.get(LEADING_KEYS, [])
    }

    # Those two lie in the index alone, which is granted whole.
    named = {re.sub("#.*", "#", pattern) for pattern in granted} | {"SEALED#", "USERKEYS"}
    assert named == single | families


def test_each_route_leads_to_the_function_that_serves_it(new_stack):
    stack = new_stack()
    # Some routes exist only while a sign-in is set.
    with closing(IdentityProvider("client-secret")) as provider:
        provider.install(stack.admin)
    sources = (REPOSITORY / "shared/http/src").rglob("*.rs")
    text = "".join(source.read_text() for source in sources)
    routes = re.findall(r'Route::new\(\s*"([A-Z]+) ([^"]+)"', text)
    assert len(routes) == text.count("Route::new(") > 0

    def is_served(method, path):
        reply = stack.admin.with_key("wrong").request(method, re.sub(r"\{.*?\}", "x", path))
        return "no such route" not in reply.text and "does not take" not in reply.text

    assert [route for route in routes if not is_served(*route)] == []
    assert not is_served("GET", "/api/v1/nothing")
    assert not is_served("PUT", "/api/v1/approvals/x")


def test_the_api_is_throttled_and_on_the_default_stage():
    api = Template({"ThrottleRate": "7"}).properties("Api")
    assert api["DefaultRouteSettings"]["ThrottlingRateLimit"] == "7"
    assert api["StageName"] == "$default"


def test_a_custom_domain_is_made_only_when_named():
    named = Template({"DomainName": "tools.example.com", "CertificateArn": "certificate"})

    assert named.resources.keys() - Template().resources.keys() == {"Domain", "DomainMapping"}
    (configuration,) = named.properties("Domain")["DomainNameConfigurations"]
    assert configuration["CertificateArn"] == "certificate"
