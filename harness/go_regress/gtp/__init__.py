"""One engine process: its pipes, the protocol, and making up for what it lacks."""
