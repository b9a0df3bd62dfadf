"""Probes: small inputs that each depend on one decision of one stage. docs/diagnosis.md has the method."""
