"""Each limit in docs/limits.md and docs/import.md, under a cap on memory and time."""
