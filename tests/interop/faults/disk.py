"""A full disk for `toolgate serve`, as a limit of zero on the size of its files."""

import resource
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.gateways import Serve

# Past the limit Linux sends SIGXFSZ, which a full disk does not. Standard output goes through a
# pipe, which has no size, to a `cat` that outlives a kill and ends with its input.
_LAUNCHER = ("bash", "-c", 'trap "" XFSZ; exec "$@" > >(setsid --fork cat)', "launcher")
# With huge pages, memory moves in steps of 2 MiB, which would hide a slow leak from the soak.
_SMALL_PAGES = ("env", "MIMALLOC_ALLOW_THP=0")


def fillable_serve(
    parent: Path,
    cleanup: ExitStack,
    beside: Serve | None = None,
    timeout_ms: int = 28_000,
    flags: Sequence[str] = (),
) -> Serve:
    """With `beside`, on that one's data folder."""
    return Serve(
        Path(tempfile.mkdtemp(dir=parent)),
        cleanup,
        data=beside.data if beside else None,
        admin_key=beside.admin.key if beside else None,
        log_level="info",
        timeout_ms=timeout_ms,
        launcher=(*_SMALL_PAGES, *_LAUNCHER),
        flags=flags,
    )


def set_disk_full(serve: Serve, is_full: bool) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    limits = (0 if is_full else most, most)
    resource.prlimit(serve.process.family()[0], resource.RLIMIT_FSIZE, limits)
