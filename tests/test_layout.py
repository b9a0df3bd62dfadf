"""Only the records know one task, geometry, protocol or scene from another."""

import ast

import pytest

from detoracle.geometry import GEOMETRIES
from detoracle.reference.beyond import PROTOCOLS
from detoracle.tasks import TASKS
from tests.conftest import ROOT

PACKAGE = ROOT / "oracle" / "detoracle"
RECORDS = ("tasks", "geometry", "reference", "departures")
RESULTS = {"kept", "matched", "mIoU"}
# By the last word of an expression, the names that it may not be compared with.
NAMES = {"task": {*TASKS}, "geometry": {*GEOMETRIES}, "base": {*PROTOCOLS}, "protocol": {*PROTOCOLS}}


def last_word(node):
    return getattr(node, "attr", None) or getattr(node, "id", "")


def list_texts(node):
    """The strings in a literal."""
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return [text for item in node.elts for text in list_texts(item)]
    if isinstance(node, ast.JoinedStr):
        return [text for item in node.values for text in list_texts(item)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def is_named(subject, texts):
    """Whether comparing the subject with these strings singles out a task, geometry, protocol or scene."""
    word = last_word(subject)
    owner = last_word(subject.value) if isinstance(subject, ast.Attribute) else ""
    if word == "name" and owner in ("case", "task", "geometry", "record"):
        return bool(texts)
    if word in ("actual", "expected", "answer"):
        return bool(RESULTS.intersection(texts))
    known = NAMES.get(word.removesuffix("s"), ())
    return any(text and name.startswith(text) for name in known for text in texts) or any(
        text.startswith("scene/") for text in texts
    )


def singles_out(node):
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        if last_word(node.left) == "geometry" and last_word(sides[1]).isupper():
            return True  # A constant that lists geometries.
        return any(is_named(a, list_texts(b)) for a in sides for b in sides if a is not b)
    if isinstance(node, ast.Match):
        return is_named(
            node.subject, [t for c in node.cases for n in ast.walk(c.pattern) for t in list_texts(n)]
        )
    if isinstance(node, ast.Call) and node.args:
        if last_word(node.func) in ("startswith", "endswith"):
            return is_named(node.func.value, list_texts(node.args[0]))
        return last_word(node.func) in ("getattr", "hasattr") and last_word(node.args[0]) in (
            "protocol",
            "oracle",
        )
    return False


def list_offences(source):
    return [node.lineno for node in ast.walk(ast.parse(source)) if singles_out(node)]


def test_nothing_outside_the_records_compares_a_name():
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    outside = [name for name in paths if name.partition("/")[0] not in RECORDS]
    assert len(outside) > 50
    assert [f"{n}:{line}" for n in outside for line in list_offences(paths[n].read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        'problem.task == "nms"',
        '"iou" != task',
        'run.evaluator.task in ("evaluate", "ap")',
        '"evaluate" in tasks',
        'variant.protocol.geometry not in ["boxes"]',
        "protocol.geometry in ON_BOXES",
        'find_geometry(p).name if geometry.name == "maps" else 0',
        'variant.base.startswith("voc")',
        '"/other-" in case.name',
        'name.startswith(f"scene/{kind}")',
        '"kept" in actual',
        'getattr(variant.protocol, "sigmas", ())',
        'match problem.task:\n    case "ap" | "iou": pass',
    ],
)
def test_each_way_to_compare_a_name_is_seen(source):
    assert list_offences(source) == [1]
