"""Certifying an evaluator: `check` and `fuzz`."""
