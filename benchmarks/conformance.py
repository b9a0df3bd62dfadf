"""The suite as a user's tests, for the benchmark to time under pytest."""

import pytest
from programs import right

import detoracle


@pytest.mark.parametrize("case", detoracle.load_cases("coco"), ids=str)
def test_conforms(case):
    case.check(right)
