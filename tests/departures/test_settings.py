from contextlib import suppress
from random import Random

import pytest

import detoracle
from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from tests.documents import dense_documents

VALUES = [
    f"{name}={value}"
    for name, setting in SETTINGS.items()
    for value in setting.list_known_values()
    if name not in Variant("coco").list_unsuited()
]


@pytest.mark.parametrize("protocol", ["coco", "voc2007"])
def test_settings_combine_and_come_back_from_the_signature(protocol):
    rng, ran = Random(protocol), 0
    for value in VALUES:
        gt, dt = dense_documents(rng)
        chosen = [*rng.sample(VALUES, 4), value]
        with suppress(detoracle.InputError):  # Such as strict points without a grid.
            result = detoracle.evaluate(gt, dt[:20], protocol, settings=chosen, score_threshold=0.5)
            assert Variant.parse(result.signature) == Variant.parse(protocol, chosen)
            ran += 1
    assert ran > 0.8 * len(VALUES)


def test_an_integration_brings_its_own_strict_points():
    assert Variant.parse("coco integration=11-point").value("strict_recall_points") == "0.3,0.6,0.7"
    assert Variant.parse("voc2007 integration=40-point").value("strict_recall_points") == "none"


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("crowds=dropped", "Did you mean crowd"),
        ("crowd", "needs a value"),
        ("crowd=maybe", "ignored or ordinary"),
        ("iou_thresholds=0", "decimals such as"),
        ("iou_thresholds=50", "decimals such as"),
        ("iou_thresholds=1e999999999", "decimals such as"),
        ("iou_thresholds=0.1:1e-9:1", "decimals such as"),
        ("max_dets=-1", "a count"),
        ("integration=99999999-point", "N-point"),
        ("strict_recall_points=0.333", "not a point of the grid"),
        ("crowd_threshold=0.5,0.7", "an overlap"),
        ("size_limits=9216,1024", "two rising areas"),
    ],
)
def test_a_bad_setting_says_what_is_wanted(setting, message):
    with pytest.raises(detoracle.InputError, match=message):
        Variant.parse("coco", [setting])


def test_mangled_signatures_are_read_or_refused():
    rng, read = Random(0), 0
    for _ in range(1500):
        letters = list(
            f"coco {rng.choice(VALUES)} size_thresholds=small:0.3 class_weights=cat:2 (detoracle 1)"
        )
        for _ in range(rng.randint(1, 3)):
            letters[rng.randrange(len(letters))] = rng.choice(
                ["", ",", ":", "=", "-", "e9", "nan", " ", "\0", "٣"]
            )
        with suppress(detoracle.InputError):
            variant = Variant.parse("".join(letters))
            assert Variant.parse(variant.signature()) == variant
            read += 1
    assert 20 < read < 1400


def test_group_credit_is_refused_where_there_are_no_groups():
    with pytest.raises(detoracle.InputError, match="no meaning under lvis"):
        Variant.parse("lvis group_credit=one")
