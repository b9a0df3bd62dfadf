"""What a pack catches, judged from its files by the seeded evaluators."""

import json
from dataclasses import replace
from inspect import signature
from itertools import islice

import numpy as np
import pytest

from detoracle.checking.check import verify_cases
from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.formats.cases import read_cases
from detoracle.formats.pack_folder import write_pack
from detoracle.geometry import find_geometry
from detoracle.harness.compare import is_close
from detoracle.packs.choose import choose_cases, draw_further_cases, take_distinct
from detoracle.packs.request import PackRequest
from detoracle.progress import silent
from detoracle.reference.beyond import PROTOCOLS
from detoracle.report.pack import pack_files
from tests.conftest import sample
from tests.seeded import evaluator, geometry

# As in a check, an IoU function may refuse a box without area, so no pack has one.
REFUSABLE = {"empty_union_nan", "empty_union_one"}


def documents(request):
    entries = choose_cases(request, 40)
    files = pack_files(entries, replace(request, format="json"))
    assert len(entries) == 40
    return [[json.loads(files[f"{e.case}/{name}.json"]) for name in ("input", "expected")] for e in entries]


def catches(pack, evaluate, only=None):
    for given, expected in pack:
        try:
            actual = evaluate(given["gt"], given["dt"], expected["score_threshold"])
        except (ValueError, ZeroDivisionError):
            return True
        names = {category["id"]: category["name"] for category in given["gt"]["categories"]}
        actual["per_class"] = {names[label]: ap for label, ap in actual["per_class"].items()}
        right = expected["figures"] | expected["counts"] | {"per_class": expected["per_class"]}
        if not all(is_close(right[name], actual[name], 1e-6) for name in only or right):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("protocol", ["coco", "voc2007", "voc2010"])
def test_forty_cases_catch_every_seeded_fault(protocol, seed):
    pack = documents(PackRequest(Variant(protocol), seed=seed))
    known = {*evaluator.RULES, *evaluator.BUGS} if protocol == "coco" else evaluator.VOC
    faults = sorted(known - evaluator.STATEFUL - evaluator.ROUNDING - evaluator.HAZARDS)
    assert not catches(pack, evaluator.make(protocol=protocol))
    # AP alone is enough for every fault that can move it.
    only = {fault: ["AP"] if "AP" in evaluator.MOVES[fault] else None for fault in faults}
    assert [f for f in faults if not catches(pack, evaluator.make(f, protocol=protocol), only[f])] == []


@pytest.mark.slow
@pytest.mark.parametrize("task", ["iou", "nms", "matching", "ap"])
def test_forty_cases_of_one_step_catch_its_seeded_faults(task):
    pack = [
        pair for pair in documents(PackRequest(Variant("coco"), task)) if "score_threshold" not in pair[0]
    ]

    def is_caught(function):
        for given, expected in pack:
            try:
                actual = function(*(np.array(given[name]) for name in signature(function).parameters))
            except ValueError:
                return True
            (right,) = expected["figures"].values()
            if not is_close(right, sorted(actual) if task == "nms" else np.array(actual).tolist(), 1e-6):
                return True
        return False

    make, known = getattr(geometry, f"make_{task}"), getattr(geometry, f"{task.upper()}_FAULTS")
    faults = sorted(known.keys() - geometry.ROUNDING - geometry.HAZARDS - REFUSABLE)
    assert not is_caught(make())
    assert [fault for fault in faults if not is_caught(make(fault))] == []


def assert_read_back(entries, request, folder):
    write_pack(folder, pack_files(entries, request), {})
    assert len(verify_cases(read_cases(folder))) == len(entries)
    formats = find_geometry(request.variant.protocol).pack_formats
    pack_files(entries, replace(request, format="coco" if "coco" in formats else formats[-1]))


@pytest.mark.parametrize("task", ["iou", "nms", "matching", "ap"])
def test_case_files_of_one_step_read_back(task, tmp_path):
    request = PackRequest(Variant("voc2007"), task)
    assert_read_back(choose_cases(request, 6), request, tmp_path)


@pytest.mark.parametrize("name", sample(SETTINGS, 4))
def test_every_setting_gives_cases(name, tmp_path):
    for value in SETTINGS[name].list_known_values():
        for task in SETTINGS[name].tasks:
            base = next(base for base, protocol in PROTOCOLS.items() if SETTINGS[name].suits(protocol))
            request = PackRequest(Variant(base).set({name: value}), task)
            entries = take_distinct(islice(draw_further_cases(request, []), 500), 2, silent)
            assert len(entries) == 2, (value, task)
            assert_read_back(entries, request, tmp_path)


VARIANTS = [
    "coco labels=unread score_floor=0.05 nms=0.5",
    "coco score_tie=any mean=pooled",
    "voc2010 iou_thresholds=0.3 coordinates=truncated mean=images",
]


@pytest.mark.parametrize("variant", sample(VARIANTS, 2))
@pytest.mark.parametrize("count", [4, pytest.param(30, marks=pytest.mark.exhaustive)])
def test_whole_packs_under_settings(variant, count, tmp_path):
    request = PackRequest(Variant.parse(variant))
    assert_read_back(choose_cases(request, count), request, tmp_path)
