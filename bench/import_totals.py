"""Adds up the lines of the `corpus` example, and fails if too little imports."""

import json
import re
import sys
from collections import Counter

DOCUMENTS_WANTED = 0.99
OPERATIONS_WANTED = 0.97


def kind(reason: str) -> str:
    """The reason without the names that differ from case to case."""
    reason = re.sub(r"^(the reference|its body is) .*?(, which| is not| leads)", r"\1 …\2", reason)
    return re.sub(r"^bindings\.\S+|`/[^`]*`.*", "…", reason)


def main() -> int:
    outcomes = [json.loads(line) for line in sys.stdin]
    imported = [each for each in outcomes if each.get("imported")]
    empty = [each for each in outcomes if each.get("imported") == 0 and not each["skipped"]]
    refused = [each for each in imported if "refused" in each]
    tools = sum(each["imported"] for each in imported)
    exported = sum(each.get("exported", 0) for each in imported)
    skips = Counter(kind(skip["reason"]) for each in outcomes for skip in each.get("skipped", []))
    documents, operations = len(imported) / len(outcomes), tools / (tools + skips.total())

    print(f"Documents: {len(imported):,} of {len(outcomes):,} ({documents:.2%})")
    print(f"  of the rest, with no operation at all: {len(empty):,}")
    print(f"Operations: {tools:,} of {tools + skips.total():,} ({operations:.2%})")
    print(f"Manifests that fail the check: {len(refused):,}")
    print(f"Tools that export in every format: {exported:,}")
    print(f"Largest manifest: {max(each['bytes'] for each in imported):,} bytes")
    print(f"Slowest document: {max(each['seconds'] for each in outcomes):.1f} s")
    print("Skips:")
    for reason, count in skips.most_common():
        print(f"{count:8,}  {reason}")
    for each in outcomes:
        if problem := each.get("error") or each.get("refused"):
            print(f"{each['path']}: {problem}")
    enough = documents >= DOCUMENTS_WANTED and operations >= OPERATIONS_WANTED
    return 0 if enough and exported == tools else 1


if __name__ == "__main__":
    sys.exit(main())
