"""The official conformance suite. `baselines/` lists what is expected to fail, and why."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from harness.client import Client
from harness.gateways import LOOPBACK, new_admin_key
from harness.paths import toolgate_binary
from harness.processes import Process, free_port
from mcp_peers import node
from mcp_peers.plugins import agent_of, install_synced, tools_by_name
from mcp_peers.shim import Shim

HERE = Path(__file__).parent


@pytest.fixture
def start_gateway(tmp_path):
    def start(*options):
        port, key = free_port(), new_admin_key()
        command = [toolgate_binary(), "serve", "--data", tmp_path / "data", *options]
        # The suite's servers are at `localhost`, which may also resolve to ::1.
        command += ["--listen", f"127.0.0.1:{port}", "--allow-net", LOOPBACK]
        command += ["--allow-net", "::1/128"]
        process = Process(command, tmp_path / "serve.log", {"TOOLGATE_ADMIN_KEY": key})
        cleanup.callback(process.kill)
        process.wait_for_port(port)
        return cleanup.enter_context(closing(Client(f"http://127.0.0.1:{port}", key)))

    with ExitStack() as cleanup:
        yield start


def run_suite(role, era, folder, *options, **environment):
    """The suite fails on a failure that the baseline lacks, and on an entry that now passes."""
    judged_by = ["--requirements", era, "--expected-failures", HERE / f"baselines/{era}.yaml"]
    run = subprocess.run(
        node.command("conformance", role, *judged_by, "--output-dir", folder / "results", *options),
        env={"PATH": os.environ["PATH"], **environment},
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )
    (folder / "suite.log").write_text(run.stdout + run.stderr)
    summary = run.stdout.partition("SUMMARY ===")[2]
    assert run.returncode == 0, f"{summary or run.stderr}\nEach check is in {folder}/results"
    assert "Baseline check passed" in summary


def test_as_a_server(era, sdk, start_gateway, tmp_path):
    with closing(Shim()) as shim:
        admin = start_gateway("--public-url", shim.url)
        plugin = install_synced(admin, sdk.url)
        slugs = {name: tool["slug"] for name, tool in tools_by_name(admin, plugin).items()}
        shim.lead_to(f"{admin.url}/mcp?plugin={plugin}", agent_of(admin).key, slugs)

        run_suite("server", era, tmp_path, "--url", f"{shim.url}/mcp")


def test_as_a_client(era, start_gateway, tmp_path):
    admin = start_gateway()
    # The suite starts every scenario at once, and one of them measures a delay: take turns.
    driver = f"flock turn {sys.executable} -m mcp_peers.driver"

    run_suite(
        "client",
        era,
        tmp_path,
        *["--command", driver, "--timeout", "170000"],
        PYTHONPATH=str(HERE.parent),
        TOOLGATE_URL=admin.url,
        TOOLGATE_ADMIN_KEY=admin.key,
    )

    # Some scenarios pass when nothing is sent, so a driver that crashed would go unseen.
    errors = {path.parent.name: path.read_text() for path in tmp_path.rglob("stderr.txt")}
    assert set(errors.values()) == {""}, errors
