"""Reads the SAM template, so that the suite runs what would be deployed."""

import re
from dataclasses import dataclass
from operator import eq
from typing import Any

import yaml

from harness.paths import REPOSITORY

TEMPLATE = REPOSITORY / "infra/template.yaml"


@dataclass(frozen=True)
class FunctionSpec:
    name: str
    environment: dict[str, str]
    timeout_seconds: int
    memory_mb: int
    route_keys: list[str]
    statements: list[dict[str, Any]]


@dataclass(frozen=True)
class _If:
    condition: str
    then: Any
    otherwise: Any


def _arguments(loader: Any, node: Any) -> list[Any]:
    return list(loader.construct_sequence(node, deep=True))


def _decided(value: Any, conditions: dict[str, bool]) -> Any:
    match value:
        case _If(condition, then, otherwise):
            return _decided(then if conditions[condition] else otherwise, conditions)
        case dict():
            return {name: _decided(each, conditions) for name, each in value.items()}
        case list():
            items = (_decided(each, conditions) for each in value)
            return [item for item in items if item != "AWS::NoValue"]
    return value


class Template:
    """The template with references replaced by `values` or by a parameter's default.

    Any other reference becomes its own name: `!GetAtt AdminRole.Arn` is "AdminRole.Arn".
    """

    def __init__(self, values: dict[str, str] | None = None) -> None:
        text = TEMPLATE.read_text()
        parameters = yaml.load(text, yaml.BaseLoader)["Parameters"]
        known = {name: spec["Default"] for name, spec in parameters.items() if "Default" in spec}
        known |= values or {}

        def resolve(name: str) -> Any:
            return known.get(name, name)

        def substitute(text: str) -> str:
            return re.sub(r"\$\{(.+?)\}", lambda match: resolve(match[1]), text)

        class Loader(yaml.SafeLoader):
            pass

        Loader.add_constructor("!Ref", lambda _, node: resolve(node.value))
        Loader.add_constructor("!GetAtt", lambda _, node: resolve(node.value))
        Loader.add_constructor("!Sub", lambda _, node: substitute(node.value))
        Loader.add_constructor("!And", lambda loader, node: all(_arguments(loader, node)))
        Loader.add_constructor("!Not", lambda loader, node: not _arguments(loader, node)[0])
        Loader.add_constructor("!Equals", lambda loader, node: eq(*_arguments(loader, node)))
        Loader.add_constructor("!If", lambda loader, node: _If(*_arguments(loader, node)))
        document = yaml.load(text, Loader)
        document = _decided(document, document["Conditions"])
        self.resources: dict[str, Any] = {
            name: resource
            for name, resource in document["Resources"].items()
            if "Condition" not in resource or document["Conditions"][resource["Condition"]]
        }
        self.globals = document["Globals"]["Function"]

    def properties(self, logical_id: str) -> dict[str, Any]:
        return dict(self.resources[logical_id]["Properties"])

    def functions(self) -> list[FunctionSpec]:
        return [
            self._function(resource)
            for resource in self.resources.values()
            if resource["Type"] == "AWS::Serverless::Function"
        ]

    def _function(self, resource: dict[str, Any]) -> FunctionSpec:
        properties = self.globals | resource["Properties"]
        variables = self.globals["Environment"]["Variables"]
        return FunctionSpec(
            name=resource["Metadata"]["BuildProperties"]["Binary"],
            environment=variables | properties["Environment"]["Variables"],
            timeout_seconds=properties["Timeout"],
            memory_mb=properties["MemorySize"],
            route_keys=[
                _route_key(event["Properties"])
                for event in properties.get("Events", {}).values()
                if event["Type"] == "HttpApi"
            ],
            statements=self._statements(properties["Role"].removesuffix(".Arn")),
        )

    def _statements(self, role_id: str) -> list[dict[str, Any]]:
        role = self.properties(role_id)
        managed = [self.properties(name) for name in role["ManagedPolicyArns"]]
        policies = role.get("Policies", []) + managed
        return [each for policy in policies for each in policy["PolicyDocument"]["Statement"]]


def _route_key(event: dict[str, str]) -> str:
    return f"{event['Method']} {event['Path']}" if "Path" in event else "$default"
