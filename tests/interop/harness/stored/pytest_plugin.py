"""Gives the tests of stored data their fixtures. All their files share one served copy of each."""

from collections.abc import Iterator
from contextlib import ExitStack

import pytest

from harness.loopback import Request
from harness.stored.fixtures import open_export, open_folder
from harness.stored.opened import Opened
from harness.stored.releases import RELEASES, releases_since


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if since := getattr(metafunc.function, "stored_since", None):
        releases = releases_since(since)
        names = [f"{release}/{target}" for release in releases for target in ("serve", "lambda")]
        metafunc.parametrize("old", names, indirect=True, scope="session")


@pytest.fixture(scope="session")
def old(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Opened]:
    release, target = request.param.split("/")
    fixture, scratch = RELEASES[release] / target, tmp_path_factory.mktemp("stored")
    with ExitStack() as cleanup:
        if target == "serve":
            scene = open_folder(fixture, scratch, cleanup)
        else:
            scene = open_export(fixture, scratch, cleanup, request.getfixturevalue("aws"))
        yield Opened(fixture, scene)


@pytest.fixture
def received(old: Opened) -> list[Request]:
    old.services.upstream.reset()
    return old.services.upstream.received
