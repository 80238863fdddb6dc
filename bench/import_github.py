"""Times `toolgate import` on a large description, against parsing the same JSON."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 5
MOST_TIMES, MOST_BYTES = 20, 1e9


def parse_seconds(corpus: str, description: str) -> float:
    printed = subprocess.run([corpus], input=description, capture_output=True, text=True).stdout
    return float(json.loads(printed)["parseSeconds"])


def import_seconds(toolgate: str, description: str, out: Path) -> float:
    command = [toolgate, "import", description, "--slug", "github", "--out", str(out)]
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def main(toolgate: str, corpus: str, description: str) -> int:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for name in "github.json", "github.yaml":
            out = Path(folder, name)
            runs = [
                (parse_seconds(corpus, description), import_seconds(toolgate, description, out))
                for _ in range(RUNS)
            ]
            parse, whole = map(median, zip(*runs, strict=True))
            ratios.append(whole / parse)
            print(f"To {name}: {whole:.2f} s, {ratios[-1]:.1f} times the parse of {parse:.3f} s")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    print(f"Peak memory: {peak / 1e6:.0f} MB")
    return 0 if max(ratios) < MOST_TIMES and peak < MOST_BYTES else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
