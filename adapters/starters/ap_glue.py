"""Glue between detoracle and your AP. Replace the body with a call to your own code.

The input is the recall and the precision after each rank, with no points added.
"""

import numpy as np


def ap(recall, precision):
    return np.mean([precision[recall >= point].max(initial=0) for point in np.linspace(0, 1, 101)])
