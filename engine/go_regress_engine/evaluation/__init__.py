"""From stones to a score, one module a step. evaluator.py puts them together."""
