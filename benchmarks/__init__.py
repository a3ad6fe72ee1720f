"""Speed comparisons. Run one as `python -m benchmarks.NAME` from the top of a clone."""
