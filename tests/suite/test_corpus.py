"""The oracle against the golden cases, by exact equality."""

from fractions import Fraction

import pytest

from detoracle.departures.setting import trace_every_rank
from detoracle.problem import find_curve
from detoracle.reference.beyond.federated import OPEN_IMAGES
from detoracle.reference.beyond.keypoints import COCO_KEYPOINTS
from detoracle.reference.beyond.masks import COCO_SEGM
from detoracle.reference.protocols import COCO, VOC2010
from detoracle.suite.corpus import list_disagreements, load_corpus
from detoracle.tasks.trace import trace_scene
from tests.plain import assert_reference_agrees

CASES = {case.name: case for case in load_corpus()}


@pytest.mark.parametrize("case", [case for case in load_corpus() if not case.conversions], ids=str)
def test_the_oracle_gives_the_derived_values(case):
    assert case.title and case.rules and case.derivation
    assert case.expect and all(case.expect.values())
    assert list_disagreements(case) == []


@pytest.mark.parametrize("case", CASES.values(), ids=str)
def test_the_reference_gives_them_without_shortcuts(case):
    assert_reference_agrees(case)


# By rank: the deciding rule, then what the detection "takes" or only "prefers", by index, and the overlap.
TRACES = [
    ("matching/plain-miss", COCO, {}, ["M1"]),
    ("matching/a-miss-takes-nothing", COCO, {}, ["M2 prefers 0 by 8/25", "M3 takes 0 by 1"]),
    ("matching/second-choice", COCO, {}, ["M3 takes 0 by 1", "M3 takes 1 by 87/113"]),
    ("matching/second-choice", VOC2010, {}, ["M3 takes 0 by 1", "M4 prefers 0 by 47/54"]),
    (
        "matching/won-at-a-higher-threshold",
        COCO,
        {"threshold": Fraction(3, 4)},
        ["M2 prefers 0 by 18/25", "M3 takes 0 by 1"],
    ),
    ("difficult/both-flags", COCO, {}, ["C1 takes 1 by 1", "C1 takes 1 by 1", "M3 takes 0 by 1"]),
    ("difficult/both-flags", VOC2010, {}, ["C2 takes 1 by 1", "M2 prefers 1 by 31/101", "M3 takes 0 by 1"]),
    ("sizes/miss-outside-the-range", COCO, {"size": "small"}, ["Z4", "M3 takes 0 by 1"]),
    ("sizes/area-field-decides", COCO, {"size": "medium"}, ["Z3 takes 0 by 1"]),
    ("caps/hit-at-rank-101", COCO, {}, ["M1"] * 100 + ["S2"]),
    ("iou/apart", COCO, {}, ["M1"] * 6),
    ("iou/touching", COCO, {}, ["M1"] * 5),
    ("masks/in-a-crowds-hole", COCO_SEGM, {}, ["M1", "M3 takes 0 by 1"]),
    ("keypoints/past-the-grown-box", COCO_KEYPOINTS, {}, ["M1", "M3 takes 0 by 1"]),
    (
        "groups/same-box-as-a-single",
        OPEN_IMAGES,
        {},
        ["M3 takes 0 by 1", "M3 takes 1 by 1", "G2 takes 1 by 1"],
    ),
]


@pytest.mark.parametrize(("name", "protocol", "options", "expected"), TRACES, ids=[row[0] for row in TRACES])
def test_the_trace_gives_the_reasons_of_the_derivation(name, protocol, options, expected):
    scene = CASES[name].problem.scene

    def reason(decision):
        if decision.object is None:
            assert (decision.matched, decision.overlap) == (False, 0)
            return decision.rule
        verb = "takes" if decision.matched else "prefers"
        return f"{decision.rule} {verb} {scene.objects.index(decision.object)} by {decision.overlap}"

    assert list(map(reason, trace_scene(scene, protocol, **options).decisions)) == expected


def test_lvis_has_no_figures_but_its_thirteen():
    ((variant, expected),) = CASES["federated/thirteen-figures"].expect.items()
    assert variant.protocol.figures.keys() == expected.keys()


def test_the_textbook_curve_has_a_point_for_each_rank():
    recalls, precisions = trace_every_rank(find_curve(CASES["founding/textbook-ranking"].problem))
    assert " ".join(map(str, recalls)) == "1/4 1/4 1/2 3/4 3/4 1 1 1"
    assert " ".join(map(str, precisions)) == "1 1/2 2/3 3/4 3/5 2/3 4/7 1/2"
