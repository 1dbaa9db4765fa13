"""Runs and breakage as people and programs read them."""
