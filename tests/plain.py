"""Holding `reference/` itself to a golden case, with none of the shortcuts that a variant takes."""

from dataclasses import replace
from functools import cached_property

from detoracle.departures.variant import Variant, build_oracle
from detoracle.layouts import to_layout, to_pixels
from detoracle.reference.beyond import ALL_PROTOCOLS
from detoracle.reference.scene import from_layout, letterbox, normalise
from detoracle.suite.corpus import list_disagreements

PLAIN_ORACLES = {name: build_oracle(protocol) for name, protocol in ALL_PROTOCOLS.items()}


class PlainVariant(Variant):
    @cached_property
    def protocol(self):
        oracle, usual = PLAIN_ORACLES[self.base], Variant(self.base, self.settings, self.renamed).protocol
        if usual.decay:  # Soft-NMS has one path, which indexes its boxes.
            return usual
        for option in self.options:
            oracle = option.apply(oracle)
        return replace(oracle, figures=usual.figures)


def assert_conversions(conversions):
    size, same = conversions.size, conversions.same
    frames = {
        "": lambda box: box,
        "normalised": lambda box: normalise(box, *size),
        "letterboxed": lambda box: letterbox(box, size, conversions.canvas),
    }
    box = from_layout(same["xyxy"], "xyxy")
    assert to_pixels(normalise(box, *size), *size) == box
    for form, values in same.items():
        frame, _, layout = form.rpartition(" ")
        assert to_layout(frames[frame](box), layout) == list(values)
        assert from_layout(values, layout) == frames[frame](box)


def assert_reference_agrees(case):
    if case.conversions:
        assert_conversions(case.conversions)
    else:
        expect = {PlainVariant(v.base, v.settings, v.renamed): values for v, values in case.expect.items()}
        assert list_disagreements(replace(case, expect=expect)) == []
