"""Every setting that `--set` takes, in the order in which they apply.

The first named value of a habit is its absence. What an option says is what reports print.
"""

from . import curves, geometry, matching, means, selection, sizes

SETTINGS = {
    setting.name: setting
    for step in (geometry, selection, matching, sizes, curves, means)
    for setting in step.SETTINGS
}
