"""Each way to install `toolgate` gives a binary that needs nothing from the checkout."""

import json
import os
import subprocess
import tomllib
from contextlib import ExitStack

import pytest

from harness.paths import REPOSITORY, UNOPTIMISED
from harness.terminal import Terminal


def build(*command, folder, **variables):
    target = REPOSITORY / os.environ.get("CARGO_TARGET_DIR", "target") / "packages"
    variables |= UNOPTIMISED
    # Cargo reads these only inside the checkout, and without them would compile TLS again.
    settings = tomllib.loads((REPOSITORY / ".cargo/config.toml").read_text())["env"]
    environment = os.environ | settings | {"CARGO_TARGET_DIR": str(target)} | variables
    ran = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr[-4000:]
    return ran.stdout.strip()


def from_archive(folder):
    archive = build(
        REPOSITORY / "scripts/release", "dist", folder=folder, TOOLGATE_PROFILE="release"
    )
    build("sha256sum", "--check", f"{archive}.sha256", folder=folder / "dist")
    build("tar", "-xzf", archive, folder=folder)
    (unpacked,) = folder.glob("toolgate-*")
    assert {path.name for path in unpacked.iterdir()} > {"LICENSE", "README.md", "docs", "examples"}
    return unpacked / "toolgate"


def from_checkout(folder):
    command = "cargo install --locked --path cli"
    assert command in (REPOSITORY / "README.md").read_text()
    build(*command.split(), folder=REPOSITORY, CARGO_INSTALL_ROOT=str(folder))
    return folder / "bin/toolgate"


def from_git(folder):
    """Takes the last commit, and not the working tree."""
    # Cargo would take what was compiled from the working tree as good for the clone.
    ours = [f"--package=toolgate{name}" for name in ("", "-core", "-http", "-import", "-plugins")]
    build("cargo", "clean", "--release", *ours, folder=REPOSITORY)
    command = ["cargo", "install", "--locked", "--git", REPOSITORY.as_uri(), "toolgate"]
    build(*command, folder=folder, CARGO_INSTALL_ROOT=str(folder))
    return folder / "bin/toolgate"


@pytest.mark.builds
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("install", [from_archive, from_checkout, from_git])
def test_it_runs_the_demo_and_installs_a_shipped_plugin(install, tmp_path_factory):
    binary = install(tmp_path_factory.mktemp("installed"))

    with ExitStack() as cleanup:
        terminal = Terminal(binary, tmp_path_factory.mktemp("terminal"), cleanup)
        terminal.serve("toolgate serve --demo")
        terminal.environment["TOOLGATE_ADMIN_KEY"] = terminal.admin_key()

        assert json.loads(terminal.run(terminal.demo_call()))["data"]["id"] == 1
        terminal.run("toolgate plugins install github")
        assert "GITHUB_CREATE_ISSUE" in terminal.run("toolgate tools list --plugin github")
        assert "<title>Toolgate" in terminal.run('curl --fail --silent "$TOOLGATE_URL/console"')
