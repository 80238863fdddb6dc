from contextlib import ExitStack

import pytest

from harness.capped import Capped


@pytest.fixture
def new_capped(tmp_path):
    with ExitStack() as cleanup:
        yield lambda **options: Capped(tmp_path, cleanup, **options)


@pytest.fixture
def capped(new_capped):
    return new_capped()
