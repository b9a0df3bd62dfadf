"""Why an evaluator differs: the rules, each with its proof, and what is left."""
