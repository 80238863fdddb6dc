"""What an operator sees on AWS: log lines, metrics and alarms; and a stack on a restored table."""

import json
import re
import time

import pytest

from harness.client import succeeded
from harness.functions import FunctionError
from harness.iam import as_list
from harness.loopback import Reply
from harness.manifests import manifest
from harness.paths import REPOSITORY
from harness.template import Template


@pytest.fixture(scope="module")
def own_stack(new_stack, mock_service):
    """Its logs hold only this file's calls."""
    stack = new_stack()
    stack.admin.install(manifest("mock", mock_service.url))
    return stack


def json_lines(stack, function):
    lines = stack.logs()[f"{function}.log"].splitlines()
    return [json.loads(line) for line in lines if line.startswith(b"{")]


def alarms(**parameters):
    return {
        name: resource["Properties"]
        for name, resource in Template(parameters).resources.items()
        if resource["Type"] == "AWS::CloudWatch::Alarm"
    }


def test_a_log_line_carries_the_id_of_its_invocation(own_stack, upstream, new_user):
    user = new_user(own_stack)
    calls = [succeeded(own_stack.admin.execute(user, "MOCK_READ")) for _ in range(2)]

    started = re.findall(r"START RequestId: (\S+)", own_stack.logs()["execute.log"].decode())
    logged = {
        line["execution"]: line.get("span", {}).get("requestId")
        for line in json_lines(own_stack, "execute")
        if "execution" in line
    }
    assert [logged[call["executionId"]] for call in calls] == started[-2:]


def test_each_call_is_one_valid_metric_line_that_the_alarms_can_read(own_stack, upstream, new_user):
    user = new_user(own_stack)
    own_stack.admin.mcp("execute_tool", {"tool": "MOCK_READ"}, user)
    own_stack.admin.mcp_result("execute_tool", {"tool": "MOCK_WRITE", "params": {"text": 1}}, user)
    upstream.reply = Reply(500)
    own_stack.admin.mcp_result("execute_tool", {"tool": "MOCK_READ"}, user)

    lines = [line for line in json_lines(own_stack, "mcp") if "_aws" in line]
    assert [(line["Failures"], line["Unavailable"]) for line in lines] == [(0, 0), (0, 0), (1, 0)]
    for line in lines:
        (directive,) = line["_aws"]["CloudWatchMetrics"]
        (dimensions,) = directive["Dimensions"]
        names = {metric["Name"] for metric in directive["Metrics"]}
        assert isinstance(line["_aws"]["Timestamp"], int)
        assert line["_aws"]["Timestamp"] / 1000 == pytest.approx(time.time(), abs=3600)
        assert line.keys() == {"_aws", *dimensions, *names}
        assert {type(line[name]) for name in names} == {int}
        for alarm in (alarms()["FailuresAlarm"], alarms()["UnavailableAlarm"]):
            assert alarm["Namespace"] == directive["Namespace"]
            assert alarm["MetricName"] in names
            assert alarm["Dimensions"] == [{"Name": key, "Value": line[key]} for key in dimensions]


def test_the_functions_that_run_tools_or_jobs_report_metrics():
    functions = Template().functions()
    reporting = {spec.name for spec in functions if "TOOLGATE_METRICS" in spec.environment}
    assert reporting == {"events", "execute", "mcp", "triggers", "worker"}


def test_lambda_logs_each_invocation_only_for_debugging():
    levels = ["error", "warn", "info", "debug", "trace"]
    configs = [Template({"LogLevel": level}).globals["LoggingConfig"] for level in levels]

    assert [config["SystemLogLevel"] for config in configs] == ["WARN"] * 3 + ["INFO"] * 2
    # A metric's line has no level, and must pass.
    assert {config["ApplicationLogLevel"] for config in configs} == {"TRACE"}


def test_an_alarm_watches_every_function():
    alarm = alarms()["FunctionErrorsAlarm"]
    resources = Template().resources
    for from_logs in map(Template().properties, ["CrashesFilter", "BadEndsFilter"]):
        (made,) = from_logs["MetricTransformations"]
        assert alarm["Namespace"] == made["MetricNamespace"]
        assert alarm["MetricName"] == made["MetricName"]
        assert from_logs["LogGroupName"] == "Logs"
    functions = {
        name: resource["Properties"]
        for name, resource in resources.items()
        if resource["Type"] == "AWS::Serverless::Function"
    }
    assert [name for name, own in functions.items() if "LoggingConfig" in own] == []
    queued = [
        event["Properties"]["ScalingConfig"]["MaximumConcurrency"]
        for own in functions.values()
        for event in own["Events"].values()
        if event["Type"] == "SQS"
    ]
    # A new account may run ten instances, and the sweep and the API need some.
    assert sum(map(int, queued)) <= 7


@pytest.mark.parametrize(
    ("name", "sample"), [("events", "events-eventbridge"), ("worker", "worker-schedule")]
)
def test_a_failed_invocation_prints_a_line_that_counts_as_a_crash(own_stack, name, sample):
    pattern = Template().properties("CrashesFilter")["FilterPattern"]
    assert re.fullmatch(r'(\?"[^"]+" ?)+', pattern), "only a choice of phrases is understood here"
    phrases, function = re.findall(r'"(.+?)"', pattern), own_stack.functions[name]

    def counted():
        lines = own_stack.logs()[f"{name}.log"].decode().splitlines()
        return [line for line in lines if any(phrase in line for phrase in phrases)]

    function.invoke({"Records": []})
    assert counted() == []

    function.recorder.broken_services.add("dynamodb")
    with pytest.raises(FunctionError):
        function.invoke(json.loads((REPOSITORY / f"events/{sample}.json").read_text()))
    function.recorder.broken_services.clear()

    # At the level that no `LogLevel` hides.
    assert [json.loads(line)["level"] for line in counted()] == ["ERROR"]


@pytest.mark.parametrize(("topic", "actions"), [("", []), ("a-topic", ["a-topic"])])
def test_alarms_tell_the_topic_if_there_is_one(topic, actions):
    told = [alarm["AlarmActions"] for alarm in alarms(AlarmTopicArn=topic).values()]
    assert told == [actions] * 6


def test_with_a_suffix_no_role_reaches_the_stacks_own_table():
    resources = {
        resource
        for spec in Template({"TableSuffix": "-restored"}).functions()
        for statement in spec.statements
        for resource in as_list(statement["Resource"])
        if resource.startswith("Table")
    }
    assert resources == {"Table.Arn-restored", "Table.Arn-restored/index/spread"}


def test_a_stack_moves_to_a_copy_of_its_table(aws, new_stack, upstream, new_user):
    stack = new_stack()
    stack.admin.install(manifest("mock", upstream.url))
    user = new_user(stack, {"token": "from-the-backup"})
    # DynamoDB Local has no backups, so the restore is a copy.
    shape = Template().properties("Table")
    del shape["TimeToLiveSpecification"], shape["PointInTimeRecoverySpecification"]
    aws.dynamodb.create_table(TableName=f"{stack.table}-restored", **shape)
    for item in aws.scan(stack.table):
        aws.dynamodb.put_item(TableName=f"{stack.table}-restored", Item=item)
    stack.admin.ok("DELETE", "/api/v1/users", userId=user)

    stack.deploy(TableSuffix="-restored")

    succeeded(stack.admin.execute(user, "MOCK_READ"))
    assert [sent.headers["authorization"] for sent in upstream.received] == [
        "Bearer from-the-backup"
    ]
