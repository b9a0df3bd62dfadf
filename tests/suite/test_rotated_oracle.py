"""The oracle of rotated boxes: against shapely, its own plain clipper, and DOTA's devkit on real data."""

from fractions import Fraction
from math import pi, radians
from random import Random

import pytest
from shapely import Polygon, affinity, box

import detoracle
from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.geometry.rotated_layouts import ANGLES, LAYOUTS, read_rotated_box, write_rotated_box
from detoracle.reference.beyond.rotated import DOTA, RotatedBox, measure_area
from detoracle.suite.plan import build_suite, list_golden_cases
from detoracle.tasks import compute_answer

VARIANT = Variant("dota")


def make_polygon(thing):
    """Shapely's own reading of the numbers."""
    if not thing.shape:
        x, y, width, height = thing.box
        return box(x, y, x + width, y + height)
    if len(values := thing.shape.values) == 8:
        return Polygon(zip(values[0::2], values[1::2], strict=True))
    cx, cy, width, height, degrees = values
    return affinity.translate(
        affinity.rotate(box(-width / 2, -height / 2, width / 2, height / 2), degrees), cx, cy
    )


def measure_by_shapely(a, b):
    """On a fine grid, since without one GEOS too can lose edges that nearly share a line."""
    shared = a.intersection(b, grid_size=max(map(abs, a.bounds + b.bounds)) * 2**-44).area
    return shared / (a.area + b.area - shared)


def test_shapely_confirms_every_case_and_every_pair_of_a_check():
    golden = list_golden_cases("iou", VARIANT)
    assert len(golden) > 20
    for case in [*golden, *build_suite("iou", VARIANT, 14)]:
        scene = case.problem.scene
        columns = [*map(make_polygon, scene.detections)]
        for written in [compute_answer(case.problem, VARIANT), *filter(None, [case.expect.get(VARIANT)])]:
            for a, row in zip(map(make_polygon, scene.objects), written["iou"], strict=True):
                found = [measure_by_shapely(a, b) if a.distance(b) < 1 else 0 for b in columns]
                assert found == pytest.approx([*map(float, row)], abs=1e-6), case


def test_the_shortcut_gives_the_plain_clippers_fractions():
    """Corners on a small lattice share lines, repeat and make hollows all the time."""
    rng, overlapping = Random(0), 0
    drawn = (RotatedBox(tuple(rng.randint(0, 4) / 2 for _ in range(8))) for _ in range(6000))
    boxes = [each for each in drawn if not each.crosses_itself()]
    boxes += [
        RotatedBox((rng.randint(0, 2), 1, rng.randint(0, 3), 2, 45 * rng.randint(-8, 8))) for _ in range(500)
    ]
    for _ in range(4000):
        a, b = rng.choices(boxes, k=2)
        shared = DOTA.intersect(a, b)
        assert VARIANT.protocol.intersect(a, b) == shared == DOTA.intersect(b, a), (a, b)
        assert a.area == measure_area(a.corners)
        overlapping += shared > 0
    assert overlapping > 2000


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("angle", ANGLES)
def test_a_box_reads_back_from_each_layout(layout, angle):
    given = RotatedBox((40, 30, 20, 8, 125))
    read = read_rotated_box(write_rotated_box(given, layout, angle), layout, angle)
    assert float(DOTA.measure_iou(given, read)) == pytest.approx(1)


def test_the_layouts_name_other_points():
    given = RotatedBox((40, 30, 20, 8, 90))
    assert write_rotated_box(given, "corners") == [44, 20, 44, 40, 36, 40, 36, 20]
    assert write_rotated_box(given, "xywha", "degrees-ccw") == [30, 26, 20, 8, -90]
    assert write_rotated_box(given, "pivot-xywha") == [44, 20, 20, 8, pi / 2]


def test_iou_and_nms_take_corners_or_an_angle():
    assert detoracle.iou([0, 0, 3, 1, 0.3], [0, 0, 1, 1, 0.3], "dota") == Fraction(1, 3)
    assert (
        detoracle.iou([0, 0, 4, 2, 90], [-1, -2, 1, -2, 1, 0, -1, 0], geometry="rotated", angle="degrees")
        == 0.5
    )
    crossing = [[0, 0, 100, 10, radians(degrees)] for degrees in (45, -45, 225)]
    assert detoracle.nms(crossing, [0.7, 0.8, 0.9], 0.5, protocol="dota") == [2, 1]
    with pytest.raises(InputError, match="crosses itself"):
        detoracle.iou([0, 0, 4, 4, 4, 0, 0, 4], crossing[0], "dota")
    with pytest.raises(InputError, match="has 4 numbers"):
        detoracle.iou([0, 0, 4, 4], crossing[0], "dota")


@pytest.mark.parametrize(
    ("settings", "official"),
    [([], 0.7145765908), (["integration=all-point"], 0.7413515678), (["difficult=ordinary"], 0.7316879970)],
)
def test_four_dota_images_score_as_in_the_devkit_with_a_stable_sort(shared_data, settings, official):
    folder = shared_data / "dota-4"
    result = detoracle.evaluate(folder / "labels", folder / "results", "dota", settings=settings)
    assert float(result.figures["AP"]) == pytest.approx(official, abs=1e-9)
