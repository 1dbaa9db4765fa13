"""Getting suites and making them: fetch, add and mine."""
