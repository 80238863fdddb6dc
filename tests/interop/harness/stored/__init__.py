"""Makes and opens what each release stored, in tests/fixtures."""
