"""Case files, good and bad."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats.case_schema import json_schema
from detoracle.formats.case_writer import write_case
from detoracle.formats.cases import read_case, read_cases
from detoracle.suite.corpus import list_disagreements, load_corpus

DOCS = Path(__file__).parents[2] / "docs"
SAMPLE = """\
format: 1
title: Café
objects:
  - {box: [0, 0, 10, 10]}
derivation: |
  One line,
  and another.
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "case.yaml"


@pytest.fixture
def read(path):
    def read(text):
        path.write_text(f"format: 1\n{text}\n", "utf-8")
        return read_case(path, "case")

    return read


def test_each_field_decides_what_its_text_means(read):
    scene = read("detections: [{box: [010, 0, 020, 1e1], score: 1e-3, class: no}]").problem.scene
    (detection,) = scene.detections
    assert detection.box == (10, 0, 10, 10)
    assert detection.score == 0.001
    assert scene.classes[detection.label] == "no"


def test_a_number_is_its_own_class_id_and_a_name_gets_a_free_one(read):
    scene = read("objects: [{box: [0, 0, 1, 1], class: cat}, {box: [0, 0, 1, 1], class: 010}]").problem.scene
    assert [obj.label for obj in scene.objects] == [11, 10]


def test_expected_values_are_exact(read):
    expected = read("expect: {coco: {AP: 9/23, AP50: 0.55, APs: undefined}}").expect[Variant("coco")]
    assert expected == {"AP": Fraction(9, 23), "AP50": Fraction(11, 20), "APs": None}


def test_a_row_repeats_by_its_step(read):
    row = "{box: [0, 0, 4, 4], score: 1, repeat: 3, step: {x: 5, y: 1, score: -0.25, image: 1, class: 2}}"
    last = read(f"detections: [{row}]").problem.scene.detections[-1]
    assert (last.box, last.score, last.image, last.label) == ((10, 2, 4, 4), 0.5, 3, 5)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_byte_order_marks_and_line_ends_change_nothing(path, encoding, newline):
    path.write_text(SAMPLE, encoding, newline=newline)
    case = read_case(path, "case")
    assert (case.title, case.derivation, case.problem.size()) == ("Café", "One line,\nand another.\n", 1)


BOX = "box: [0, 0, 1, 1]"
REFUSED = {
    "alias": ("title: &a x\nderivation: *a", "line 3: aliases"),
    "duplicate key": ("title: a\ntitle: b", "line 3: the key title is given twice"),
    "deep nesting": ("rules: " + "[" * 50 + "]" * 50, "line 2: nested more than"),
    "very deep nesting": ("rules: " + "[" * 5000 + "]" * 5000, "line 2: "),
    "broken YAML": ("title: a: b", "line 2: not YAML"),
    "two documents": ("---\nformat: 1", "2 YAML documents"),
    "unknown key": (f"objects: [{{{BOX}, colour: red}}]", "`colour` - at `objects[0]`"),
    "unknown rule": ("rules: [X1]", "X1 - at `rules`"),
    "unknown protocol": ("expect: {cocoa: {AP: 1}}", "at `expect[cocoa]`"),
    "one protocol twice": ("expect: {coco: {AP: 1}, coco pixel_offset=0: {AP: 0}}", "also means coco"),
    "huge repeat": (f"objects: [{{{BOX}, repeat: 1000000000}}]", "at `objects[0].repeat`"),
    "many repeats": (f"objects: [{{{BOX}, repeat: 100000}}, {{{BOX}}}]", "100,000 boxes"),
    "huge corner": ("objects: [{box: [0, 0, 1e999999999, 1]}]", "at `objects[0].box[2]`"),
    "far corner": ("objects: [{box: [0, 0, 1e200, 1e200]}]", "1e+100 - at `objects[0]`"),
    "huge figure": ("expect: {coco: {AP: 1e999999999}}", "not a fraction or a decimal - at `expect"),
    "huge threshold": ("iou_threshold: 1e999999999", "at `iou_threshold`"),
    "huge class id": (f"objects: [{{{BOX}, class: {'9' * 5000}}}]", "at `objects[0].class`"),
    "huge step": (f"objects: [{{{BOX}, repeat: 3, step: {{x: 1e308, y: -1e308}}}}]", "at `objects[0]`"),
    "huge score step": (f"detections: [{{{BOX}, repeat: 3, step: {{score: 1e308}}}}]", "at `detections[0]`"),
    "NaN score": (f"detections: [{{{BOX}, score: NaN}}]", "at `detections[0].score`"),
    "YAML's NaN": ("objects: [{box: [0, 0, .nan, 1]}]", "at `objects[0].box[2]`"),
    "division by zero": ("expect: {coco: {AP: 1/0}}", "'1/0' is not a fraction"),
    "empty figure": ("expect: {coco: {AP: }}", "'' is not a fraction"),
    "empty class": (f"objects: [{{{BOX}, class: }}]", "at `objects[0].class`"),
    "id with a leading zero": (f"objects: [{{{BOX}, image: 010}}]", "at `objects[0].image`"),
    "three corners": ("objects: [{box: [0, 0, 1]}]", "at `objects[0].box`"),
    "negative size": (f"objects: [{{{BOX}}}, {{box: [5, 0, 1, 1]}}]", "y2] - at `objects[1]`"),
    "negative area": (f"objects: [{{{BOX}, area: -1}}]", "negative - at `objects[0]`"),
    "beyond the dtype": ("dtype: uint8\nobjects: [{box: [0, 0, 256, 1]}]", "uint8` - at `objects[0]`"),
    "fraction in an integer dtype": ("dtype: int32\nobjects: [{box: [0, 0, 1.5, 1]}]", "at `objects[0]`"),
    "impossible ranking": ("ranking: {outcomes: TFTTFTFF, objects: 3}", "3 objects - at `ranking`"),
    "unlisted image": (f"images: [{{id: 2}}]\nobjects: [{{{BOX}}}]", "image 1 is not in `images`"),
    "unlisted class": (f"classes: {{cat: 1}}\nobjects: [{{{BOX}, class: dog}}]", "dog is not in `classes`"),
    "one image twice": ("images: [{id: 1}, {id: 1}]", "two `images` have the same id"),
    "threshold that nothing reads": ("iou_threshold: 0.3", "`coco iou_thresholds=0.3`"),
    "threshold above 1": ("task: nms\niou_threshold: 50", "between 0 and 1"),
}


@pytest.mark.parametrize(("text", "says"), REFUSED.values(), ids=list(REFUSED))
def test_a_bad_case_is_refused_with_its_file_and_place(read, path, text, says):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert str(refusal.value).startswith(str(path))
    assert says in str(refusal.value)


@pytest.mark.parametrize("content", [b"", b"format: 2", b"- 1", b"format: 1\ntitle: caf\xe9", b"\0"])
def test_what_is_no_case_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(InputError, match=path.name):
        read_case(path, "case")


def test_each_copy_of_a_mask_moves_by_the_step(read):
    row = "{mask: ['.#', '##'], at: [1, 2], zoom: 2, repeat: 2, step: {x: 5, y: 1}}"
    last = read(f"objects: [{row}]").problem.scene.objects[-1]
    assert (last.box, last.area) == ((6, 3, 4, 4), 12)
    assert [*last.shape.runs()] == [(6, 5, 7), (7, 5, 7), (8, 3, 7), (9, 3, 7)]


def test_a_step_between_long_ids_is_written_exactly(read, path):
    case = read(f"objects: [{{{BOX}, repeat: 4, step: {{image: {2**60}}}}}]")
    path.write_text(write_case(case), "utf-8")
    assert [*read_case(path, "case").problem.scene.images] == [1 + k * 2**60 for k in range(4)]


def test_a_folder_names_its_cases_by_their_paths(tmp_path):
    with pytest.raises(InputError, match="no case files"):
        read_cases(tmp_path)
    (tmp_path / "topic").mkdir()
    for name in ("topic/one.yaml", "two.YML", "notes.txt"):
        (tmp_path / name).write_text(SAMPLE, "utf-8")
    assert [case.name for case in read_cases(tmp_path)] == ["topic/one", "two"]


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(json_schema())
    assert json.loads((DOCS / "case.schema.json").read_text("utf-8")) == json.loads(json.dumps(json_schema()))


def test_every_shipped_case_fits_the_schema_as_an_ordinary_yaml_reader_sees_it():
    validator = Draft202012Validator(json_schema())
    assert not validator.is_valid({"format": 1, "objects": [{"box": [0, 0, 1]}]})
    for case in load_corpus():
        document = yaml.load(case.path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        assert validator.is_valid(json.loads(json.dumps(document))), case.name


def test_the_documented_example_is_right(path):
    example = (DOCS / "cases.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
    path.write_text(example, "utf-8")
    case = read_case(path, "example")
    assert case.expect
    assert list_disagreements(case) == []
