"""Reaching an evaluator, asking it, and judging its answers."""
