"""The corpus leaves no rule and no setting untested, and keeps its hazards apart."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.geometry import find_geometry
from detoracle.reference.beyond import PROTOCOLS
from detoracle.spec import spec
from detoracle.suite.corpus import list_disagreements, load_corpus
from detoracle.suite.features import list_hazards
from detoracle.tasks import TASKS, compute_answer

COCO = Variant("coco")
CASES = [case for case in load_corpus() if not case.conversions]
VISIBLE = Fraction(2, 1000)  # Three printed decimals show it.


def homes(name):
    """The protocols under which a setting's values must show."""
    suited = [Variant(base) for base, protocol in PROTOCOLS.items() if SETTINGS[name].suits(protocol)]
    return [COCO] if COCO in suited else suited


def is_for(case, variant):
    return any(each.base == variant.base for each in case.expect)


# Values that no input can tell from the others.
INDISTINCT = dict.fromkeys(("score_tie=any", "iou_tie=any"), "it names no order, so the protocol's own stays")

# Some values differ only beside another departure. The envelope, for one, levels the start of the curve.
BESIDE = {
    "strict_recall_points": {"envelope": "no"},
    "crowd_overlap": {"iou_epsilon": "1e-07"},
    "images_without_objects": {"crowd": "dropped"},
    "images_without_detections": {"score_floor": "0.05"},
    "recall_matching": {"match_order": "input"},
    "intersection": {"pixel_offset": "1"},
    "iou_tie": {"difficult": "ignored", "flag_priority": "equal"},
}

IN_SIZES = [
    f"{name}={value}" for name, s in SETTINGS.items() for value in s.named if value.endswith("-in-sizes")
]

# Settings, or values, that cannot move COCO's AP or AP50.
UNMOVING = {
    **INDISTINCT,
    "crowd_overlap=ioa-without-epsilon": "it differs only beside an epsilon",
    **{
        f"intersection={value}": "it differs only beside an added pixel"
        for value in ("zero-if-apart", "zero-if-touching", "clamped-first", "no-pixel")
    },
    **dict.fromkeys(("nms_compare", "soft_nms"), "evaluation runs no NMS"),
    "accuracy": "it changes only pixel accuracy",
    **dict.fromkeys(("orientation", "missing_alpha", "second_pass=last-of-equals"), "it shows only in AOS"),
    "iou_variant": "it is for the task iou",
    "score_compare": "it changes only the counts",
    "per_class_undefined": "it changes only per_class",
    "ratios": "it changes only the counts' ratios",
    "undefined_ratio": "it changes only the counts' ratios",
    "size_bounds": "it changes only the limits between ranges",
    "cap_sizes": "it changes only small, medium and large",
    "recall_thresholds": "it changes only AR",
    "frequencies": "it changes only APr, APc and APf",
    **dict.fromkeys(("detection_area", "mask_area"), "it changes only small, medium and large"),
    "recall_matching": "it changes only AR1 and AR10",
    **dict.fromkeys(IN_SIZES, "it changes only small, medium and large"),
}
UNMOVING_IN = {
    "AP": dict.fromkeys(
        (
            "footprint",
            "vertical_span",
            "identical_footprints",
            "min_overlaps=loose",
            "dontcare=all-views",
            "scored_classes=named",
        ),
        "it does not change KITTI's 2D figures",
    ),
    "AP50": {
        "rematch=no": "the one matching is that at 0.5",
        **dict.fromkeys(
            ("dontcare=unread", "dontcare=iou", "type_case=exact-dontcare", "min_overlap_compare"),
            "it shows only in KITTI's 2D figures",
        ),
    },
}


@cache
def answered(case, variant):
    """For label maps mIoU stands in for AP and AP50, and under KITTI 2d_moderate and 3d_moderate do."""
    found = compute_answer(case.problem, variant)
    if "3d_moderate" in found:
        return found | {"AP": found["2d_moderate"], "AP50": found["3d_moderate"]}
    return found | dict.fromkeys(("AP", "AP50"), found["mIoU"]) if "mIoU" in found else found


@cache
def witnesses(name):
    """The cases that a setting can change, the likeliest first."""
    setting = SETTINGS[name]
    cases = [case for case in CASES if case.problem.task in setting.tasks]
    return sorted(
        cases,
        key=lambda c: (setting.rule not in c.rules, list(TASKS).index(c.problem.task), c.problem.size()),
    )


def differ(name, one, other, base=COCO):
    a, b = base.set({name: one}), base.set({name: other})
    return any(answered(case, a) != answered(case, b) for case in witnesses(name) if is_for(case, base))


def visibly_apart(a, b):
    return a != b if None in (a, b) else abs(a - b) >= VISIBLE


@pytest.mark.parametrize("rule", spec().rules)
def test_every_rule_has_a_case_that_is_about_it(rule):
    assert any(case.rules[0] == rule for case in load_corpus())


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_every_task_has_cases_under_every_protocol(protocol):
    cases = [case for case in CASES if Variant(protocol) in case.expect]
    tasks = filter(find_geometry(PROTOCOLS[protocol]).has_task, TASKS)
    assert {case.problem.task for case in cases} == set(tasks) and len(cases) >= 12


def test_every_case_of_plain_boxes_runs_under_coco():
    plain = [
        case
        for case in CASES
        if any(
            variant.protocol.geometry == "boxes" and not variant.list_other_functions()
            for variant in case.expect
        )
    ]
    assert [case.name for case in plain if COCO not in case.expect] == []


def test_no_two_cases_share_a_title():
    assert len({case.title for case in load_corpus()}) == len(load_corpus())


@pytest.mark.parametrize("name", SETTINGS)
def test_each_value_of_a_setting_has_a_written_expectation_that_depends_on_it(name):
    """A protocol's own value is shown by an expectation that departs from it."""
    shown = set()
    for case in CASES:
        for variant, expected in case.expect.items():
            without = variant.unset(name)
            if without != variant and list_disagreements(replace(case, expect={without: expected})):
                shown |= {variant.value(name), without.value(name)}
    assert [v for v in SETTINGS[name].named if v not in shown and f"{name}={v}" not in INDISTINCT] == []


@pytest.mark.parametrize("name", SETTINGS)
def test_cases_tell_each_value_of_a_setting_from_each_other(name):
    values = {*SETTINGS[name].named, homes(name)[0].value(name)}
    values = sorted(value for value in values if f"{name}={value}" not in INDISTINCT)
    bases = [*homes(name), homes(name)[0].set(BESIDE.get(name, {}))]
    alike = [pair for pair in combinations(values, 2) if not any(differ(name, *pair, base) for base in bases)]
    assert alike == []


@pytest.mark.parametrize("figure", ["AP", "AP50"])
@pytest.mark.parametrize("name", SETTINGS)
def test_each_value_of_a_setting_shows_in_one_figure_alone(name, figure):
    exempt = UNMOVING | UNMOVING_IN[figure]
    cases = [case for case in witnesses(name) if case.problem.task == "evaluate"]

    def shows(variant):
        own = (case for case in cases if is_for(case, variant))
        return any(
            visibly_apart(answered(c, variant)[figure], answered(c, Variant(variant.base))[figure])
            for c in own
        )

    values = [value for value in SETTINGS[name].named if not {name, f"{name}={value}"} & exempt.keys()]
    departures = [[home.set({name: v}) for home in homes(name) if v != home.value(name)] for v in values]
    assert [str(each[0]) for each in departures if each and not any(map(shows, each))] == []


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_hazard_appears_only_in_the_cases_about_it(case):
    bases = ["miou"] if Variant("miou") in case.expect else PROTOCOLS
    present = {rule for protocol in bases for rule in list_hazards(case.problem, Variant(protocol))}
    named = {rule for rule in case.rules if spec().rules[rule].authority == "hazard"}
    assert present == named
    assert bool(named - {"H9"}) == case.name.startswith("hazards/")  # An extreme case stays with its topic.
    assert case.problem.dtype is None or "H4" in named
