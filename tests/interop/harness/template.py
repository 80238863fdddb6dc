"""Reads the SAM template, so that the suite runs what would be deployed."""

import re
from dataclasses import dataclass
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
        document = yaml.load(text, Loader)
        self.resources: dict[str, Any] = document["Resources"]
        self._globals = document["Globals"]["Function"]

    def properties(self, logical_id: str) -> dict[str, Any]:
        return dict(self.resources[logical_id]["Properties"])

    def functions(self) -> list[FunctionSpec]:
        return [
            self._function(resource)
            for resource in self.resources.values()
            if resource["Type"] == "AWS::Serverless::Function"
        ]

    def _function(self, resource: dict[str, Any]) -> FunctionSpec:
        properties = self._globals | resource["Properties"]
        variables = self._globals["Environment"]["Variables"]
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
        policies = role["Policies"] + [self.properties(name) for name in role["ManagedPolicyArns"]]
        return [each for policy in policies for each in policy["PolicyDocument"]["Statement"]]


def _route_key(event: dict[str, str]) -> str:
    return f"{event['Method']} {event['Path']}" if "Path" in event else "$default"
