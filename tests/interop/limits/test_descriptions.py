import json
import subprocess

import pytest

from harness.capped import KB, MB, MEMORY_CAP
from harness.paths import toolgate_binary
from limits.edges import TIME_CAP, compact

pytestmark = TIME_CAP

HEAD = {"openapi": "3.1.0", "servers": [{"url": "https://a.example"}]}


@pytest.fixture
def run(tmp_path):
    def toolgate(*arguments):
        command = [*MEMORY_CAP, toolgate_binary(), *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=80)

    return toolgate


@pytest.fixture
def run_import(run, tmp_path):
    """Returns the report, or the message of a refusal."""

    def imported(description, *options, size=0, name="api.json"):
        text = description if isinstance(description, bytes) else compact(HEAD | description)
        (tmp_path / name).write_bytes(text.ljust(size))
        ran = run("import", name, "--slug", "a", "--out", "out.json", "--json", *options)
        (tmp_path / name).unlink()
        assert ran.returncode in (0, 1), ran.stderr
        return json.loads(ran.stdout) if ran.returncode == 0 else ran.stderr

    return imported


def parameters(count, **members):
    return [{"name": f"p{number}", "in": "query", **members} for number in range(count)]


def repeated(count, item):
    """`count` paths that refer to one."""
    paths = {f"/{number}": {"$ref": "#/components/pathItems/one"} for number in range(count)}
    return {"paths": paths, "components": {"pathItems": {"one": item}}}


def test_a_description_may_have_100_mb(run_import):
    description = repeated(1, {"get": {}})

    assert "100 MB" in run_import(description, size=100 * MB + 1)
    assert run_import(description, size=100 * MB)["imported"] == 1


def test_a_neighbouring_file_past_100_mb_in_all_counts_as_missing(run_import, tmp_path):
    description = {"paths": {"/own": {"get": {}}, "/other": {"$ref": "other.json"}}}
    (tmp_path / "other.json").write_bytes(compact({"get": {}}).ljust(99 * MB))

    (skipped,) = run_import(description, size=MB + 1)["skipped"]

    assert skipped["place"] == "/other"
    assert run_import(description, size=MB)["imported"] == 2


def test_a_description_may_have_a_million_operations_and_parameters(run_import):
    description = repeated(20_000, {"get": {"parameters": parameters(49)}})

    assert run_import(description, "--path", "/0")["imported"] == 1
    description["paths"]["/more"] = {"get": {}}
    assert "over a million" in run_import(description, "--path", "/0")


def test_an_operation_may_have_1000_parameters(run_import):
    paths = {f"/{count}": {"get": {"parameters": parameters(count)}} for count in (1000, 1001)}

    report = run_import({"paths": paths})

    assert report["imported"] == 1
    assert [skipped["place"] for skipped in report["skipped"]] == ["GET /1001"]


@pytest.mark.parametrize(("levels", "is_cut"), [(6, False), (7, True)])
def test_a_schema_keeps_6_levels(run_import, tmp_path, levels, is_cut):
    schema = {"type": "string", "description": "The deepest."}
    for _ in range(levels):
        schema = {"type": "object", "properties": {"inner": schema}}
    body = {"content": {"application/json": {"schema": schema}}}

    report = run_import(repeated(1, {"post": {"requestBody": body}}))

    assert any("was cut" in warning["reason"] for warning in report["warnings"]) == is_cut
    assert ("The deepest." not in (tmp_path / "out.json").read_text()) == is_cut


def test_tools_past_25000_are_skipped(run_import):
    report = run_import(repeated(25_001, {"get": {}}))

    assert (report["imported"], len(report["skipped"])) == (25_000, 1)


def test_tools_past_50_mb_are_skipped(run_import, tmp_path):
    wide = {"name": "p", "in": "query", "schema": {"enum": ["x" * 250 * KB]}}

    report = run_import(repeated(210, {"get": {"parameters": [wide]}}))

    assert report["imported"] + len(report["skipped"]) == 210
    assert 49 * MB < len(compact(json.loads((tmp_path / "out.json").read_text()))) <= 50 * MB


def aliases(levels):
    """Ten to the power of `levels` texts."""
    lines = [f"x-{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(levels)]
    return "\n".join(["x-0: &a0 text", *lines, "openapi: 3.1.0", "paths: {/a: {get: {}}}"]).encode()


def test_a_yaml_alias_bomb_is_refused(run, run_import, tmp_path):
    (tmp_path / "bomb.yaml").write_bytes(aliases(12))
    checked = run("plugins", "check", "bomb.yaml")

    assert checked.returncode == 1
    assert "not valid YAML" in checked.stderr
    assert "not valid YAML" in run_import(aliases(12), name="api.yaml")
    assert run_import(aliases(3), name="api.yaml")["imported"] == 1
