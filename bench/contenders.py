"""The upstream, and the programs that are measured in front of it."""

import json
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from harness.gateways import LOOPBACK, Serve
from harness.manifests import manifest
from harness.paths import toolgate_binary
from harness.processes import Process, free_port

TOKEN = "upstream-token"
PARAMS = {"text": "A short note."}
UPSTREAM_BODY = json.dumps(
    {"notes": [{"id": 1000 + n, "text": "x" * 80} for n in range(10)]}, separators=(",", ":")
)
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
    path: str
    body: str
    expected: list[str]
    headers: dict[str, str] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)

    def start(self) -> Process:
        return Process(self.command, self.folder / "output.log", self.environment)


def _nginx(folder: Path, http_block: str) -> list[str | Path]:
    folder.mkdir()
    (folder / "nginx.conf").write_text(NGINX_CONFIG % http_block)
    return ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def start_upstream(folder: Path, cleanup: ExitStack) -> int:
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
    return port


def nginx_floor(folder: Path, upstream_port: int) -> Contender:
    port = free_port()
    proxy = f"""upstream service {{
      server 127.0.0.1:{upstream_port};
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
        path="/notes",
        body=json.dumps(PARAMS),
        expected=[UPSTREAM_BODY],
    )


def toolgate(folder: Path, upstream_port: int) -> Contender:
    folder.mkdir()
    with ExitStack() as cleanup:
        serve = Serve(folder, cleanup)
        serve.admin.install(manifest("mock", f"http://127.0.0.1:{upstream_port}"))
        serve.admin.connect("user_123", "mock", {"token": TOKEN})
        project_key = serve.admin.create_key()["key"]
    port = free_port()
    options = ["--listen", f"127.0.0.1:{port}", "--allow-net", LOOPBACK]
    return Contender(
        name="`toolgate serve`",
        command=[toolgate_binary(), "serve", "--data", serve.data, *options],
        environment={"TOOLGATE_ADMIN_KEY": serve.admin.key},
        folder=folder,
        port=port,
        path="/api/v1/tools/execute",
        headers={"Authorization": f"Bearer {project_key}"},
        body=json.dumps({"userId": "user_123", "tool": "MOCK_WRITE", "params": PARAMS}),
        expected=['"success":true', UPSTREAM_BODY],
    )
