"""The plugins that ship with Toolgate."""

import subprocess
from typing import Any

import yaml

from harness.client import Client
from harness.paths import REPOSITORY, toolgate_binary

MANIFESTS = REPOSITORY / "plugins/manifests"


def shipped(slug: str) -> dict[str, Any]:
    return dict(yaml.safe_load((MANIFESTS / f"{slug}.yaml").read_text()))


def install_shipped(admin: Client, slug: str, *options: str) -> None:
    """As an operator does it, from the copy inside the binary."""
    environment = {"TOOLGATE_URL": admin.url, "TOOLGATE_ADMIN_KEY": admin.key}
    command = [str(toolgate_binary()), "plugins", "install", slug, *options]
    subprocess.run(command, env=environment, check=True)
