"""The oracle: docs/spec.md as exact, executable rules. A label such as M3 is the number of a rule there.

Read in this order: boxes, scene, overlap, nms, ranking, matching, curves, evaluate, protocols.
Where protocols differ, a field says how, and protocols.py fills it in. `mpq` is an exact fraction.
"""
