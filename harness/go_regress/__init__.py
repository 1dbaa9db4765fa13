"""A regression harness for Go engines."""
