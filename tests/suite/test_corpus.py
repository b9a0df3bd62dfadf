"""The oracle against the golden cases, by exact equality."""

import pytest

from detoracle.reference.boxes import Letterbox, from_layout, in_pixels, normalised, to_layout
from detoracle.suite.corpus import corpus, disagreements


@pytest.mark.parametrize("case", [case for case in corpus() if not case.conversions], ids=str)
def test_the_oracle_gives_the_derived_values(case):
    assert case.title and case.rules and case.derivation
    assert case.expect and all(case.expect.values())
    assert disagreements(case) == []


@pytest.mark.parametrize("case", [case for case in corpus() if case.conversions], ids=str)
def test_a_box_converts_to_each_form_and_back(case):
    size, same = case.conversions.size, case.conversions.same
    letterbox = Letterbox.fitting(size, case.conversions.canvas)
    there_and_back = {
        "": (lambda box: box, lambda box: box),
        "normalised": (lambda box: normalised(box, *size), lambda box: in_pixels(box, *size)),
        "letterboxed": (letterbox.apply, letterbox.undo),
    }
    box = from_layout(same["xyxy"], "xyxy")
    for form, values in same.items():
        frame, _, layout = form.rpartition(" ")
        there, back = there_and_back[frame]
        assert to_layout(there(box), layout) == list(values)
        assert back(from_layout(values, layout)) == box
