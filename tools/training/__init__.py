"""Makes training games and fits the engine's weights. docs/engine-strength.md has the commands."""
