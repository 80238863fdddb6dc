"""Makes the fixtures of the release that TOOLGATE_BIN and TOOLGATE_LAMBDA_DIR name."""

import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.stored.fixtures import make_export, make_folder
from harness.stored.releases import FIXTURES, release_under_test


def main() -> None:
    release = Path(sys.argv[1]) if sys.argv[1:] else FIXTURES / release_under_test()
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
