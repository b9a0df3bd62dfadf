"""What can be checked about the adapters without their libraries."""

import ast
import sys
from inspect import signature

import pytest

from adapters.coco_api import run_cocoeval
from benchmarks.libraries import KINDS, LISTING
from detoracle.departures import SETTINGS
from detoracle.harness.adapters import adapters
from detoracle.harness.targets import Target
from detoracle.resources import shipped
from detoracle.spec import spec
from detoracle.suite.features import parse_features
from detoracle.tasks import TASKS


def test_every_file_is_listed_and_compared():
    assert {Target(name).adapter_file() for name in adapters()} == {*shipped("adapters").glob("*_adapter.py")}
    assert {library.name for library in LISTING.libraries} == adapters().keys()


@pytest.mark.parametrize("name", adapters())
def test_an_adapter_is_python_38_with_a_function_for_each_task(name):
    adapter = adapters()[name]
    source = Target(name).adapter_file().read_text("utf-8")
    nodes = list(ast.walk(ast.parse(source, feature_version=(3, 8))))
    asked = {n.name: [a.arg for a in n.args.args] for n in nodes if isinstance(n, ast.FunctionDef)}
    if "evaluate = partial(run_cocoeval, COCO, " in source:
        asked["evaluate"] = [*signature(run_cocoeval).parameters][2:]
    for task in adapter.tasks:
        assert set(asked[task]) <= set(TASKS[task].inputs)
    assert all(f"rotated_{task}" in source for task in (adapter.rotated.tasks if adapter.rotated else ()))
    assert "detoracle" not in source
    assert set(parse_features(adapter.without)) == set(adapter.without)


def test_no_adapter_module_shadows_the_standard_library():
    assert not {path.stem for path in shipped("adapters").glob("*.py")} & sys.stdlib_module_names


def test_judgements_name_real_rules_and_settings():
    for difference in (each for library in LISTING.libraries for each in library.differences):
        assert difference.rule in spec().rules
        assert difference.kind in KINDS
        assert difference.setting in SETTINGS or (difference.setting is None and difference.case)
