"""Makes the fixtures of the release that TOOLGATE_BIN and TOOLGATE_LAMBDA_DIR name."""

import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.paths import toolgate_binary
from harness.stored.fixtures import FIXTURES, make_export, make_folder


def main() -> None:
    version = subprocess.check_output([toolgate_binary(), "--version"], text=True).split()[-1]
    release = FIXTURES / version
    if release.exists():
        sys.exit(f"{release} exists, and a release's fixtures never change.")
    with TemporaryDirectory() as temporary:
        made = Path(temporary, "made")
        for target, make in (("serve", make_folder), ("lambda", make_export)):
            scratch = Path(temporary, target)
            scratch.mkdir()
            with ExitStack() as cleanup:
                make(made / target, scratch, cleanup)
        shutil.copytree(made, release)
    print(f"Made {release}")


main()
