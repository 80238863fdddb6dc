"""docs/catalog.md says what the shipped manifests say."""

import runpy

from harness.paths import REPOSITORY


def test_the_catalog_page_is_current():
    render = runpy.run_path(str(REPOSITORY / "plugins/catalog.py"))["render"]
    page = (REPOSITORY / "docs/catalog.md").read_text(encoding="utf-8")
    assert page == render(), "run `python plugins/catalog.py`"
