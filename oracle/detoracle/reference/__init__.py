"""The oracle: docs/spec.md as exact rules. M3 is a rule's number there, and `mpq` an exact fraction.

Read scene, overlap, nms, ranking, matching, curves, evaluate, protocols. `Protocol` joins the rules.
"""
