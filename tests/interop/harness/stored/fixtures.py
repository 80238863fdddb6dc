"""Writes a release's data folder and table export, and serves copies of them."""

import json
import shutil
import time
from contextlib import ExitStack
from pathlib import Path

from harness.aws import Aws
from harness.stored.contents import fill
from harness.stored.lasting_aws import LastingAws
from harness.stored.scene import Notes, Scene


def notes_of(fixture: Path) -> Notes:
    return dict(json.loads((fixture / "expected.json").read_text()))


def _keep(notes: Notes, fixture: Path) -> None:
    (fixture / "expected.json").write_text(json.dumps(notes, indent=1) + "\n")


def _days_ago() -> int:
    """Filling moves the date on. On a date in the future, `serve` would delete the files as old."""
    return int(time.time()) - 3 * 24 * 3600


def make_folder(fixture: Path, scratch: Path, cleanup: ExitStack) -> None:
    data = fixture / "data"
    data.mkdir(parents=True)
    for name in ("master.key", "url.key"):
        (data / name).write_text("fa4e" * 16 + "\n")
    scene = Scene(scratch, cleanup, _days_ago())
    scene.start_serve(data)
    _keep(fill(scene), fixture)


def make_export(fixture: Path, scratch: Path, cleanup: ExitStack) -> None:
    (fixture / "bucket").mkdir(parents=True)
    aws = LastingAws(Aws(scratch, cleanup), cleanup)
    scene = Scene(scratch, cleanup, _days_ago())
    stack = scene.start_stack(aws, "nk_admin_fake-secret")
    _keep(fill(scene), fixture)
    (fixture / "table.json").write_text(aws.export_table(stack.table))
    for key, content in aws.objects(stack.bucket).items():
        (fixture / "bucket" / key).write_bytes(content)


def open_folder(fixture: Path, scratch: Path, cleanup: ExitStack) -> Scene:
    notes = notes_of(fixture)
    data = shutil.copytree(fixture / "data", scratch / "data", copy_function=shutil.copyfile)
    # Git keeps no modes.
    for path in [data, *data.rglob("*")]:
        path.chmod(0o700 if path.is_dir() else 0o600)
    scene = Scene(scratch, cleanup, notes["time"])
    scene.start_serve(data, notes["adminKey"])
    return scene


def open_export(fixture: Path, scratch: Path, cleanup: ExitStack, running: Aws) -> Scene:
    notes, aws = notes_of(fixture), LastingAws(running, cleanup)
    scene = Scene(scratch, cleanup, notes["time"])
    stack = scene.start_stack(aws, notes["adminKey"])
    aws.import_table(stack.table, (fixture / "table.json").read_text())
    for file in (fixture / "bucket").iterdir():
        aws.client("s3").put_object(Bucket=stack.bucket, Key=file.name, Body=file.read_bytes())
    return scene
