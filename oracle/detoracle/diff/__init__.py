"""Checking an upgrade: what changed between two evaluators, and which is right."""
