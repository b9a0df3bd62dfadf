"""Every setting that `--set` takes, in the order in which they apply.

The first named value of a habit is its absence. What an option says is what reports print.
"""

from . import curves, federated, geometry, matching, means, selection, semantic, shapes, sizes, variants

SETTINGS = {
    setting.name: setting
    for step in (shapes, geometry, federated, selection, matching, sizes, curves, means, variants, semantic)
    for setting in step.SETTINGS
}
