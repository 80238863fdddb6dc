"""The releases that have fixtures, and which kinds of record the tests read in each."""

import os
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.paths import REPOSITORY, toolgate_binary

FIXTURES = REPOSITORY / "tests/fixtures"
FIRST_RELEASE = "0.1.0"


def numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)]


def _folders() -> dict[str, Path]:
    folders = [folder for folder in FIXTURES.iterdir() if folder.is_dir()]
    if draft := os.environ.get("TOOLGATE_DRAFT_FIXTURES"):
        folders.append(Path(draft))
    folders.sort(key=lambda folder: numbers(folder.name), reverse=True)
    return {folder.name: folder for folder in folders}


# Newest first, so that a release has the same place in every test's parameters. Pytest goes by that
# place to run a fixture's tests together.
RELEASES = _folders()
# Each kind that some test reads, and the first release that stored it.
COVERED: dict[str, str] = {}


def releases_since(first: str) -> list[str]:
    return [release for release in RELEASES if numbers(release) >= numbers(first)]


def release_under_test() -> str:
    return subprocess.check_output([toolgate_binary(), "--version"], text=True).split()[-1]


def reads(*kinds: str, since: str = FIRST_RELEASE) -> Callable[[Any], Any]:
    """A kind is a pattern of "pk sk", or "needs NAME" for a record in format 2.

    The test runs on each release from the earliest `since` that it is marked with.
    """
    COVERED.update(dict.fromkeys(kinds, since))

    def mark(test: Any) -> Any:
        test.stored_since = min(since, getattr(test, "stored_since", since), key=numbers)
        # With no release to run on, pytest would report a skip.
        test.__test__ = bool(releases_since(test.stored_since))
        return test

    return mark
