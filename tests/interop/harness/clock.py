"""A date that stands still until a test moves it. Time-outs and caches run as ever."""

import time
from pathlib import Path


class Clock:
    def __init__(self, folder: Path, seconds: int) -> None:
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        if library is None:
            raise RuntimeError("libfaketime is missing: run tests/interop/install")
        self._file = folder / "clock"
        self._seconds = seconds
        self.advance(0)
        # The prefix of a command that goes by this clock.
        self.launcher = [
            *("env", "TZ=UTC", f"LD_PRELOAD={library}", f"FAKETIME_TIMESTAMP_FILE={self._file}"),
            *("FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1", "NO_FAKE_STAT=1"),
        ]

    def advance(self, seconds: int) -> None:
        self._seconds += seconds
        # Renamed into place, since a reader of half the file would abort.
        draft = self._file.with_suffix(".new")
        draft.write_text(time.strftime("%Y-%m-%d %H:%M:%S\n", time.gmtime(self._seconds)))
        draft.replace(self._file)
