"""The upstream, and the programs that are measured in front of it."""

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import calls
from calls import PARAMS, TOKEN, UPSTREAM_BODY, Call
from harness.gateways import LOOPBACK
from harness.paths import installed
from harness.processes import Process, free_port
from worlds import World

NGINX_CONFIG = """\
daemon off;
worker_processes 1;
pid nginx.pid;
events {}
http {
  access_log off;
  keepalive_requests 100000000;
  client_body_temp_path temp;
  proxy_temp_path temp;
  fastcgi_temp_path temp;
  scgi_temp_path temp;
  uwsgi_temp_path temp;
  %s
}
"""


@dataclass(frozen=True)
class Contender:
    name: str
    command: list[str | Path]
    folder: Path
    port: int
    calls: list[Call]
    expected: list[str]
    headers: dict[str, str] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)

    def start(self) -> Process:
        return Process(self.command, self.folder / "output.log", self.environment)


def _nginx(folder: Path, http_block: str) -> list[str | Path]:
    folder.mkdir()
    (folder / "nginx.conf").write_text(NGINX_CONFIG % http_block)
    return ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def start_upstream(folder: Path, cleanup: ExitStack) -> str:
    """Answers with 1 KB of JSON, and only to a request that carries the token."""
    port = free_port()
    server = f"""server {{
      listen 127.0.0.1:{port};
      default_type application/json;
      if ($http_authorization != "Bearer {TOKEN}") {{ return 401; }}
      return 200 '{UPSTREAM_BODY}';
    }}"""
    process = Process(_nginx(folder, server), folder / "output.log")
    cleanup.callback(process.kill)
    process.wait_for_port(port)
    return f"http://127.0.0.1:{port}"


def nginx_floor(folder: Path, upstream_url: str) -> Contender:
    port = free_port()
    proxy = f"""upstream service {{
      server {upstream_url.removeprefix("http://")};
      keepalive 64;
      keepalive_requests 100000000;
    }}
    server {{
      listen 127.0.0.1:{port};
      location / {{
        proxy_pass http://service;
        proxy_http_version 1.1;
        proxy_set_header Connection "";
        proxy_set_header Authorization "Bearer {TOKEN}";
      }}
    }}"""
    return Contender(
        name="nginx (the floor)",
        command=_nginx(folder, proxy),
        folder=folder,
        port=port,
        calls=[calls.post("/notes", PARAMS)],
        expected=[UPSTREAM_BODY],
    )


def fastmcp(
    folder: Path, upstream_url: str, token: str = TOKEN, description: Path | None = None
) -> Contender:
    folder.mkdir()
    port = free_port()
    script = Path(__file__).with_name("fastmcp_peer.py")
    arguments = [str(port), upstream_url, token, *([str(description)] if description else [])]
    return Contender(
        name="FastMCP",
        command=[installed("fastmcp/bin/python"), "-P", script, *arguments],
        environment={"FASTMCP_CHECK_FOR_UPDATES": "off", "FASTMCP_TELEMETRY_MODE": "off"},
        folder=folder,
        port=port,
        headers=calls.MCP_HEADERS,
        calls=[calls.mcp_call("add_note", PARAMS)],
        expected=calls.CALLED_BY_MCP,
    )


def toolgate(
    name: str,
    world: World,
    requests: list[Call],
    expected: list[str],
    headers: dict[str, str] | None = None,
) -> Contender:
    port = free_port()
    options = ["--listen", f"127.0.0.1:{port}", "--allow-net", LOOPBACK]
    return Contender(
        name=name,
        command=[world.binary, "serve", "--data", world.data, *options],
        environment={"TOOLGATE_ADMIN_KEY": world.admin_key},
        folder=Path(tempfile.mkdtemp(dir=world.data.parent)),
        port=port,
        headers=world.headers | (headers or {}),
        calls=requests,
        expected=expected,
    )
