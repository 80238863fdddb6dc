from contextlib import ExitStack

import pytest

from harness.capped import Capped, capped_serve, past_their_memory
from harness.gateways import LambdaStack


@pytest.fixture
def new_capped(tmp_path):
    with ExitStack() as cleanup:
        yield lambda **options: Capped(capped_serve(tmp_path, cleanup, **options), cleanup)


@pytest.fixture
def capped(request, new_capped, tmp_path):
    """`serve`, unless the test is marked `ON_BOTH` or `ON_LAMBDA`."""
    if getattr(request, "param", "serve") == "serve":
        yield new_capped()
        return
    with ExitStack() as cleanup:
        stack = LambdaStack(request.getfixturevalue("aws"), tmp_path, cleanup)
        yield Capped(stack, cleanup)
        assert past_their_memory(stack) == {}
