"""The strategies, used as in a property test of the user's."""

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, find, given, settings

import detoracle
from detoracle import strategies
from tests.seeded import evaluator, geometry

quick = settings(
    max_examples=25,
    database=None,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.too_slow],
)


@quick
@given(strategies.boxes(fractions=True), strategies.boxes(8))
def test_a_right_iou_agrees(a, b):
    assert geometry.make_iou()([a], [b])[0, 0] == float(detoracle.iou(a, b))


@quick
@given(strategies.nms_inputs(classes=2))
def test_a_right_nms_agrees(inputs):
    assert geometry.make_nms()(**inputs) == detoracle.nms(**inputs)


@pytest.mark.parametrize(("protocol", "extremes"), [("coco", True), ("voc2007", False)])
def test_a_right_evaluator_agrees(protocol, extremes):
    @quick
    @given(strategies.scenes(protocol, without=["crowd"], extremes=extremes))
    def agrees(scene):
        exact = detoracle.evaluate(*scene, protocol).figures["AP"]
        assert not any(obj["iscrowd"] for obj in scene[0]["annotations"])
        assert np.isclose(
            evaluator.make(protocol=protocol)(*scene)["AP"], -1 if exact is None else float(exact)
        )

    agrees()


def test_faults_are_found():
    search = settings(quick, max_examples=500, phases=[Phase.generate])
    wrong_nms, wrong = geometry.make_nms("suppress_at_threshold"), evaluator.make("no_second_choice")
    find(strategies.nms_inputs(classes=2), lambda i: wrong_nms(**i) != detoracle.nms(**i), settings=search)
    find(strategies.scenes(), lambda scene: wrong(*scene) != evaluator.make()(*scene), settings=search)


def test_bad_arguments():
    for make in (
        lambda: strategies.boxes(0),
        lambda: strategies.nms_inputs(0),
        lambda: strategies.scenes("x"),
    ):
        with pytest.raises(detoracle.InputError):
            make()
