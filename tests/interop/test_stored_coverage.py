"""The fixtures hold every kind of record, and some test reads each."""

import re
from importlib import import_module
from pathlib import Path

from harness.paths import REPOSITORY
from harness.stored.releases import COVERED, RELEASES, numbers, reads, release_under_test

pytest_plugins = ["harness.stored.pytest_plugin"]

# By release, the documented kinds that came after it and that no test reads yet, as the first word
# of their partitions. The next release's fixtures must hold them.
KINDS_ADDED_SINCE = {"0.2.0": []}

for sibling in Path(__file__).parent.glob("test_stored*.py"):
    import_module(sibling.stem)


def test_this_release_has_fixtures():
    """Without them, the tests of the kinds that it added would have nothing to run on."""
    assert release_under_test() in RELEASES, "run tests/fixtures/make"


@reads()
def test_a_fixture_holds_just_the_kinds_that_are_read_in_it(old):
    expected = {kind for kind, since in COVERED.items() if numbers(since) <= numbers(old.release)}
    held = [*old.rows, *(f"needs {name}" for name in old.needs)]
    kinds_of = {each: {kind for kind in expected if re.fullmatch(kind, each)} for each in held}

    assert [each for each, kinds in kinds_of.items() if not kinds] == []
    assert expected.difference(*kinds_of.values()) == set()


def test_every_documented_kind_is_covered():
    page = (REPOSITORY / "docs/architecture.md").read_text()
    storage = page.partition("## Storage")[2].partition("\n## ")[0]
    documented = re.findall(r"^\| `([A-Z]+)", storage, re.MULTILINE)
    covered = [re.match("[A-Z]+", kind)[0] for kind in COVERED if not kind.startswith("needs ")]

    assert sorted(documented) == sorted(covered + KINDS_ADDED_SINCE.get(next(iter(RELEASES)), []))
