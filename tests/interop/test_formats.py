"""Each provider's own SDK accepts the exported tools. No provider is called."""

import warnings
from copy import deepcopy
from pathlib import Path

import pytest
import yaml
from botocore.session import Session
from botocore.validate import validate_parameters
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter, ValidationError

SCHEMAS = yaml.safe_load(Path(__file__).with_name("awkward_schemas.yaml").read_text())
SLUGS = sorted(f"AWKWARD_{name.upper()}" for name in SCHEMAS)

# The SDKs take seconds to import, so only the test that needs one pays for it.


@pytest.fixture(scope="module")
def exported(serve, mock_service):
    tools = [
        {"slug": f"AWKWARD_{name.upper()}", "name": name, "inputSchema": schema}
        | {"description": "", "method": "POST", "path": f"/{name}"}
        for name, schema in SCHEMAS.items()
    ]
    plugin = {"slug": "awkward", "name": "Awkward", "baseUrl": mock_service.url}
    serve.admin.install(plugin | {"authMethods": [{"type": "none"}], "tools": tools})
    return lambda name: serve.admin.ok("GET", "/api/v1/tools", plugin="awkward", format=name)[
        "tools"
    ]


def assert_typed(kind, tools):
    # Validation drops a member that the type lacks, so equality shows that there is none.
    assert TypeAdapter(list[kind]).validate_python(tools, strict=True) == tools


def assert_declares_every_tool(declarations, schema_of):
    assert sorted(declaration["name"] for declaration in declarations) == SLUGS
    for declaration in declarations:
        Draft202012Validator.check_schema(schema_of(declaration))


def assert_openai_would_change_nothing(functions):
    from openai.lib._pydantic import _ensure_strict_json_schema

    assert_declares_every_tool(functions, lambda function: function["parameters"])
    strict = [function["parameters"] for function in functions if function["strict"]]
    assert 0 < len(strict) < len(functions)
    for schema in strict:
        # What the SDK does, in place, to a schema of its own before it asks for strict mode.
        copy = deepcopy(schema)
        assert _ensure_strict_json_schema(copy, path=(), root=copy) == schema


def test_openai_chat(exported):
    from openai.types.chat import ChatCompletionFunctionToolParam

    tools = exported("openai")

    assert_typed(ChatCompletionFunctionToolParam, tools)
    assert_openai_would_change_nothing([tool["function"] for tool in tools])


def test_openai_responses(exported):
    from openai.types.responses import FunctionToolParam

    tools = exported("openai-responses")

    assert_typed(FunctionToolParam, tools)
    assert_openai_would_change_nothing(tools)


def test_anthropic(exported):
    from anthropic.types import ToolParam
    from anthropic.types.tool_param import InputSchemaTyped

    tools = exported("anthropic")

    for tool in tools:
        assert TypeAdapter(ToolParam).validate_python(tool, strict=True).keys() == tool.keys()
        # `ToolParam` alone would take any dictionary as the schema.
        TypeAdapter(InputSchemaTyped).validate_python(tool["input_schema"], strict=True)
    assert_declares_every_tool(tools, lambda tool: tool["input_schema"])


def test_gemini(exported):
    from google.genai.types import Tool

    (group,) = exported("gemini")

    # The type refuses an unknown keyword, but only warns of an unknown `type`.
    with warnings.catch_warnings(action="error"):
        declarations = Tool.model_validate(group).function_declarations
    assert sorted(declaration.name for declaration in declarations) == SLUGS
    with pytest.raises(ValidationError):
        Tool.model_validate({"functionDeclarations": [{"parameters": SCHEMAS["root_union"]}]})


def test_bedrock(exported):
    converse = Session().get_service_model("bedrock-runtime").operation_model("Converse")

    tools = exported("bedrock")

    validate_parameters({"modelId": "any", "toolConfig": {"tools": tools}}, converse.input_shape)
    specs = [tool["toolSpec"] for tool in tools]
    assert_declares_every_tool(specs, lambda spec: spec["inputSchema"]["json"])
