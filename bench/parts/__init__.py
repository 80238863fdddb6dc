"""Each part of the benchmark measures one thing and returns a section of the report."""
