"""The oracle: the spec as exact, executable rules, on the standard library alone.

Read in this order: boxes, scene, overlap, nms, ranking, flags, sizes, matching, curves, protocols,
evaluate, trace. Beyond plain boxes there are federated, groups, shapes, masks, poses, variants and semantic.
A label such as M3 is the number of a rule in docs/spec.md.
"""
