"""The makers of the shipped suites. suites/README.md has the commands."""
