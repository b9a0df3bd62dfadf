"""The inputs that an evaluator is tried on, and what is right for each."""
