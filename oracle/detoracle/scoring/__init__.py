"""Scoring the user's data with the oracle, and what lies behind a score."""
