"""Where the repository, the installed programs and the binaries under test are."""

import os
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]
# Optimising takes most of a release build's time, and changes nothing that a test of it asks.
UNOPTIMISED = {
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0",
    "CARGO_PROFILE_RELEASE_LTO": "false",
    "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "16",
}


def _from_environment(name: str) -> Path:
    if name not in os.environ:
        raise RuntimeError(f"{name} is not set: start this through its `run` script")
    return Path(os.environ[name]).resolve()


def installed(name: str) -> Path:
    return _from_environment("TOOLGATE_TOOLS") / name


def toolgate_binary() -> Path:
    return _from_environment("TOOLGATE_BIN")


def lambda_binary(function: str) -> Path:
    return _from_environment("TOOLGATE_LAMBDA_DIR") / function / "bootstrap"
