"""Writes a release's data folder and table export, and serves copies of them."""

import json
import re
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path

from harness.aws import Aws
from harness.clock import Clock
from harness.gateways import LambdaStack, Serve
from harness.paths import REPOSITORY
from harness.processes import eventually
from harness.stored.contents import Notes, fill
from harness.stored.services import LastingAws, Services
from harness.wrapped import started_through

FIXTURES = REPOSITORY / "tests/fixtures"
# So that `serve` goes by the data folder's own admin key.
NO_GIVEN_KEY = ["env", "-u", "TOOLGATE_ADMIN_KEY"]


def notes_of(fixture: Path) -> Notes:
    return dict(json.loads((fixture / "expected.json").read_text()))


def _keep(notes: Notes, fixture: Path) -> None:
    (fixture / "expected.json").write_text(json.dumps(notes, indent=1) + "\n")


def make_folder(fixture: Path, scratch: Path, cleanup: ExitStack) -> None:
    data = fixture / "data"
    data.mkdir(parents=True)
    for name in ("master.key", "url.key"):
        (data / name).write_text("fa4e" * 16 + "\n")
    serve = Serve(scratch, cleanup, data=data, launcher=NO_GIVEN_KEY)
    key = serve.process.wait_for(
        lambda: re.search(r"nk_admin_\w+(?=\n)", serve.process.log.read_text()), "its admin key"
    )
    _keep(fill(serve, serve.admin.with_key(key[0]), Services(cleanup)), fixture)
    serve.process.signal(signal.SIGTERM)
    eventually(lambda: not serve.process.family(), "serve to stop")
    # The last reader to close folds the write-ahead log into the database.
    serve.rows()


def make_export(fixture: Path, scratch: Path, cleanup: ExitStack) -> None:
    (fixture / "bucket").mkdir(parents=True)
    aws = LastingAws(Aws(scratch, cleanup), cleanup)
    stack = LambdaStack(aws, scratch, cleanup, admin_key="nk_admin_fake-secret")
    _keep(fill(stack, stack.admin, Services(cleanup)), fixture)
    (fixture / "table.json").write_text(aws.export_table(stack.table))
    for key, content in aws.objects(stack.bucket).items():
        (fixture / "bucket" / key).write_bytes(content)


def open_folder(fixture: Path, scratch: Path, cleanup: ExitStack) -> Serve:
    notes = notes_of(fixture)
    data = shutil.copytree(fixture / "data", scratch / "data", copy_function=shutil.copyfile)
    # Git keeps no modes.
    for path in [data, *data.rglob("*")]:
        path.chmod(0o700 if path.is_dir() else 0o600)
    launcher = [*NO_GIVEN_KEY, *Clock(scratch, notes["time"]).launcher]
    return Serve(scratch, cleanup, data=data, admin_key=notes["adminKey"], launcher=launcher)


def open_export(fixture: Path, scratch: Path, cleanup: ExitStack, running: Aws) -> LambdaStack:
    notes, aws = notes_of(fixture), LastingAws(running, cleanup)
    with started_through(Clock(scratch, notes["time"]).launcher, scratch / "bin"):
        stack = LambdaStack(aws, scratch, cleanup, admin_key=notes["adminKey"])
    aws.import_table(stack.table, (fixture / "table.json").read_text())
    for file in (fixture / "bucket").iterdir():
        aws.client("s3").put_object(Bucket=stack.bucket, Key=file.name, Body=file.read_bytes())
    return stack
