"""Each adapter works with the oldest release that it states."""

import pytest

from benchmarks.libraries import LISTING, install_beside_torch
from detoracle.departures.variant import Variant
from detoracle.formats.cases import read_cases
from detoracle.harness.adapters import adapters
from detoracle.harness.compare import is_close
from detoracle.harness.dating import list_plans
from detoracle.harness.installer import open_installer
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import run_cases
from detoracle.resources import shipped

CASES = {"evaluate": "curves/perfect-result", "iou": "iou/equal-boxes", "nms": "nms/within-classes"}


def mark_cost(name):
    if adapters()[name].torch:
        return pytest.mark.torch
    return pytest.mark.libraries if name in ("supervision", "powerboxes") else pytest.mark.exhaustive


@pytest.mark.parametrize("name", [pytest.param(name, marks=mark_cost(name)) for name in adapters()])
def test_the_oldest_release_answers_a_plain_case(name, tmp_path):
    adapter = adapters()[name]
    target = Target(f"{name}=={adapter.oldest}")
    if adapter.torch:
        target = Target(name, python=install_beside_torch(str(target), tmp_path / "environment"))
    protocol = next(library.protocol for library in LISTING.libraries if library.name == name)
    with connect_target(target, Variant(protocol)) as evaluators:
        assert evaluators[0].channel.hello.versions[adapter.packages[0]] == adapter.oldest
        for evaluator in evaluators:
            (trial,) = run_cases(
                evaluator, read_cases(shipped("cases") / f"{CASES[evaluator.task]}.yaml")
            ).trials
            first = next(iter(trial.expected))
            # Some give a perfect result 0.995 or 1.01.
            assert is_close(trial.expected[first], trial.reply.answer[first], 0.02)


@pytest.mark.libraries
def test_an_old_ultralytics_gets_a_numpy_that_has_trapz():
    pins = ["ultralytics==8.2.0"]
    with open_installer() as installer:
        plan = next(list_plans(installer, pins, None, pins))
        packages = installer.resolve(pins, plan.python, *plan.options)
    assert {package["name"]: package["version"] for package in packages}["numpy"] == "1.26.4"
