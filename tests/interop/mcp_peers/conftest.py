from contextlib import closing

import pytest

from harness.processes import Process, free_port
from mcp_peers import node
from mcp_peers.sdk_host import ERAS, SdkHost
from mcp_peers.sdk_tools import sdk_server


@pytest.fixture(params=ERAS)
def era(request):
    return request.param


@pytest.fixture
def sdk(era):
    with closing(SdkHost(era).start(sdk_server())) as host:
        yield host


@pytest.fixture(scope="session")
def everything(tmp_path_factory, cleanup):
    """The URL of the reference server, `server-everything`."""
    port = free_port()
    log = tmp_path_factory.mktemp("everything") / "everything.log"
    process = Process(node.command("server-everything", "streamableHttp"), log, {"PORT": str(port)})
    cleanup.callback(process.kill)
    process.wait_for_port(port)
    return f"http://127.0.0.1:{port}/mcp"
