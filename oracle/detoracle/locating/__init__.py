"""`check --locate`: the lines behind each difference, and the lines that no input reached."""
