from contextlib import closing

import pytest

from faults.aws_faults import aws_injector
from faults.services import Services
from faults.targets import CALL_SECONDS
from faults.user import User
from harness.gateways import Serve


@pytest.fixture(scope="session")
def services(cleanup):
    return cleanup.enter_context(closing(Services()))


@pytest.fixture(scope="session")
def faulty_stack(new_stack, services):
    stack = new_stack()
    services.install(stack.admin)
    return stack


@pytest.fixture(scope="session")
def hasty_stack(new_stack, services):
    stack = new_stack()
    services.install(stack.admin)
    stack.functions["execute"].restart_with(CALL_SECONDS * 1000)
    return stack


@pytest.fixture(scope="session")
def hasty_serve(tmp_path_factory, cleanup, services):
    serve = Serve(tmp_path_factory.mktemp("serve"), cleanup, timeout_ms=CALL_SECONDS * 1000)
    services.install(serve.admin)
    return serve


@pytest.fixture(scope="session")
def aws_faults(faulty_stack, hasty_stack):
    return aws_injector([*faulty_stack.functions.values(), *hasty_stack.functions.values()])


@pytest.fixture
def user(faulty_stack, services):
    return User(faulty_stack.admin, services)
