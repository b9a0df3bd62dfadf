"""Users' files of rotated boxes."""

import json
from math import pi

import pytest

import detoracle
from detoracle.errors import InputError

# A ship, 50 x 10 along (4, 3), and a difficult one. One detection lies across the ship, and one on it.
SHIP, OTHER, ACROSS = "10 0 50 30 44 38 4 8", "100 0 140 30 134 38 94 8", "46 2 16 42 8 36 38 -4"
LABELS = f"imagesource:GoogleEarth\ngsd:0.1\n{SHIP} ship 0\n{OTHER} ship 2\n"
RESULTS = f"P1 0.9 {ACROSS}\nP1 0.8 {SHIP}\n"
DEGREES = 36.86989764584402


@pytest.fixture
def score(tmp_path):
    def evaluate(files, protocol="dota", **options):
        for name, content in files.items():
            (path := tmp_path / name).parent.mkdir(exist_ok=True)
            content = content if isinstance(content, str | bytes) else json.dumps(content)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        gt, dt = (next(tmp_path.glob(f"{side}*")) for side in ("gt", "dt"))
        return detoracle.evaluate(gt, dt, protocol, **options)

    return evaluate


def normalise(corners, size=(200, 100)):
    return " ".join(str(float(value) / size[k % 2]) for k, value in enumerate(corners.split()))


def make_documents(key, ship, across):
    objects = [{"id": 1, "image_id": 1, "category_id": 1, key: ship}]
    gt = {"images": [{"id": 1}], "categories": [{"id": 1, "name": "ship"}], "annotations": objects}
    dt = [{"image_id": 1, "category_id": 1, key: box, "score": s} for box, s in ((across, 0.9), (ship, 0.8))]
    return {"gt.json": gt, "dt.json": dt}


@pytest.mark.parametrize(
    "labels",
    [
        LABELS,
        f"{SHIP} ship",
        LABELS.replace(" ", "\t"),
        LABELS.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        LABELS.encode("utf-16"),
    ],
)
def test_dotas_files_are_read_however_they_were_saved(score, labels):
    files = {"gt/P1.txt": labels, "gt/P0.txt": "", "dt/Task1_ship.txt": RESULTS, "dt/Task1_plane.txt": ""}
    assert score(files).figures["AP"] == 0.5


def test_a_detected_class_that_the_labels_lack_counts_as_zero_with_a_note(score):
    result = score({"gt/P1.txt": LABELS, "dt/Task1_ship.txt": RESULTS, "dt/Task1_plane.txt": f"P1 1 {OTHER}"})
    assert result.figures["AP"] == 0.25 and "Q6" in " ".join(result.notes)


def test_yolos_oriented_boxes_need_no_sizes(score):
    found = f"0 {normalise(ACROSS)} 0.9\n0 {normalise(SHIP)} 0.8"
    files = {"gt/P1.txt": f"0 {normalise(SHIP)}", "dt/P1.txt": found}
    assert score(files).figures["AP"] == score(files, "coco", geometry="rotated").figures["AP"] == 0.5
    assert "--geometry rotated" in " ".join(score(files, "coco").notes)


def test_yolos_predictions_are_scaled_to_meet_dotas_labels(score, tmp_path):
    files = {"gt/P1.txt": LABELS, "dt/P1.txt": f"0 {normalise(SHIP)} 0.8", "dt/classes.txt": "ship"}
    assert score(files | {"sizes.json": {"P1": [200, 100]}}, sizes=tmp_path / "sizes.json").figures["AP"] == 1


def test_lines_with_an_angle_take_their_layout_from_the_options(score):
    files = {"gt/P1.txt": LABELS, "dt/P1.txt": f"ship 0.8 27 19 50 10 {-DEGREES}"}
    assert score(files, dt_boxes="cxcywha", angle="degrees-ccw").figures["AP"] == 1
    assert score(files, dt_boxes="cxcywha", angle="degrees").figures["AP"] == 0
    with pytest.raises(InputError, match=r"P1.txt, line 1: the angle -36.8699 seems to be in degrees"):
        score(files, dt_boxes="cxcywha")


@pytest.mark.parametrize(
    ("files", "options"),
    [
        (make_documents("obb", [27, 19, 50, 10, 0.6], [27, 19, 50, 10, 0.6 + pi / 2]), {}),
        (make_documents("bbox", [27, 19, 50, 10, -37], [27, 19, 50, 10, 53]), {"angle": "degrees-ccw"}),
        (make_documents("bbox", *([*map(int, box.split())] for box in (SHIP, ACROSS))), {}),
    ],
)
def test_cocos_documents_hold_five_numbers_or_eight(score, files, options):
    figures = score(files, "coco", geometry="rotated", **options).figures
    assert (figures["AP"], figures["APs"], figures["APm"]) == (0.5, 0.5, None)


GOOD = {"gt/P1.txt": LABELS, "dt/Task1_ship.txt": RESULTS}


@pytest.mark.parametrize(
    ("files", "says"),
    [
        (GOOD | {"gt/P1.txt": "0 0 4 4 4 0 0 4 ship 0"}, r"P1.txt, line 1: the box .* crosses itself"),
        (GOOD | {"gt/P1.txt": f"{LABELS}{SHIP} small vehicle 0"}, r"P1.txt, line 5: .* A class is one word"),
        (GOOD | {"gt/P1.txt": f"{LABELS}1 2 3 4 ship"}, r"P1.txt, line 5: the line is not"),
        (GOOD | {"gt/P1.txt": f"{SHIP} ship 0.9"}, "swapped"),
        (
            GOOD | {"dt/Task1_ship.txt": "P1 0.9 0 0 10 10"},
            r"Task1_ship.txt, line 1: 5 numbers.*score corners",
        ),
        (GOOD | {"dt/det_test_ship.txt": RESULTS}, "two files for one class"),
        ({"gt/P1.txt": f"0 {normalise(SHIP)},", "dt/P1.txt": ""}, "P1.txt, line 1: .*commas"),
        (GOOD | {"dt/Task1_ship.txt": "P1 0.9 0 0 1 0 1 nan 0 1"}, r"line 1: .* NaN"),
        (GOOD | {"dt/Task1_ship.txt": f"P2 0.9 {SHIP}"}, r"line 1: the image .P2. is not in"),
        ({"gt/Task1_ship.txt": RESULTS, "dt/P1.txt": LABELS}, "swapped"),
        ({"gt/P1.txt": LABELS, "dt/P1.txt": f"{SHIP} ship 0.9"}, "Task1_CLASS"),
        ({"gt/P1.txt": "0 0.5 0.5 0.2 0.2", "dt/P1.txt": ""}, "not DOTA's, nor YOLO's oriented"),
        ({"gt/P1.txt": f"0 {normalise(SHIP)}", "dt/P1.txt": f"0 {normalise(SHIP)}"}, "save_conf"),
        ({"gt/P1.txt": f"0 {normalise(SHIP)}", "dt/P1.txt": f"0 {normalise(SHIP)} 7"}, "ids of tracks"),
        ({"gt.csv": "image,class", "dt.csv": ""}, "rotated boxes are read from"),
        (make_documents("bbox", [0, 0, 5, 5], [0, 0, 5, 5]), "annotation 0: it needs an obb"),
        (make_documents("bbox", [0, 0, 5, 5, 1], [0, 0, 5, 5, 1]), "give --angle"),
        (make_documents("obb", [0, 0, 5, 5, 1], [0, 0, -5, 5, 1]), "detection 0: .* negative size"),
    ],
)
def test_what_is_wrong_is_refused_with_its_place(score, files, says):
    with pytest.raises(InputError, match=says):
        score(files)


def test_dotas_files_under_upright_rules_name_the_option(score):
    with pytest.raises(InputError, match="Give --protocol dota"):
        score(GOOD | {"gt/P0.txt": "", "gt/P1.txt": LABELS.encode("utf-16")}, "coco")


@pytest.mark.parametrize(
    ("layout", "box"), [("cxcywha", "27 19 50 10 0.64"), ("corners", "9 9 50 9 50 60 9 60")]
)
def test_a_score_after_the_box_is_not_taken_for_a_part_of_it(score, layout, box):
    with pytest.raises(InputError, match="scores seem to come last"):
        score({"gt/P1.txt": LABELS, "dt/P1.txt": f"ship {box} 0.8"}, dt_boxes=layout)
