"""Making sense of a run: which rules differ, the smallest proof, and what changed."""
