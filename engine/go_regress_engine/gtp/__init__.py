"""The Go Text Protocol, version 2, with GNU Go's names for the commands that it adds."""
