"""The spec's rules by name, and every other way that an evaluator is known to decide them."""
