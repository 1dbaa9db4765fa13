"""Life and death of groups."""
