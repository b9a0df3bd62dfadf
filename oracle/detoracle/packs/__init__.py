"""Packs: a few cases with known answers, for use without detoracle."""
