"""The `regress` command. One module a command: parse, call, print."""
