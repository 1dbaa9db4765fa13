"""Collects `.tst` files as pytest items, in projects that ask for it."""
