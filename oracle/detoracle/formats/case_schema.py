"""The shape of a case file. docs/case.schema.json is made from these records."""

import re
from fractions import Fraction
from math import isfinite
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from detoracle.departures.variant import COUNTS
from detoracle.problem import Dtype, ExtraName, OptionalKey, TaskName
from detoracle.tasks.wiring import AVERAGES

FORMAT = 1
MOST_BOXES = 100_000
MOST_PAIRS = 10_000_000  # Of an object and a detection in one image.
LONGEST_NAME = 200
# The bounds keep a short text such as 1e999999999 from becoming an enormous integer.
FRACTION_OR_DECIMAL = re.compile(
    r"[-+]?(\d{1,4000}(/0*[1-9]\d{0,4000})?|(?=\.?\d)\d{0,400}\.?\d{0,400}(e[-+]?\d{1,3})?)", re.I
)


class Real(float):
    """A finite number, read as a double."""


class Exact(Fraction):
    """A fraction such as 9/23, or a decimal."""


class Value:
    """A figure: exact, or `undefined`."""

    def __init__(self, value: Fraction | None) -> None:
        self.value = value


class Name(str):
    """A class, by name or by id."""


def parse_exact(text: str) -> Exact:
    if not FRACTION_OR_DECIMAL.fullmatch(text):
        raise ValueError(f"{text[:40]!r} is not a fraction or a decimal")
    return Exact(text)


def read_scalar(kind: type, text: Any) -> Any:
    if not isinstance(text, str):
        raise TypeError("Expected a single value")
    if kind is Value:
        return Value(None if text.lower() in ("undefined", "null", "~") else Fraction(parse_exact(text)))
    value = parse_exact(text) if kind is Exact else kind(text)
    if kind is Real and not isfinite(value):
        raise ValueError(f"{text[:40]} is not a finite number")
    if kind is Name and not 0 < len(text) <= LONGEST_NAME:
        raise ValueError(f"a class needs a name or an id, of at most {LONGEST_NAME} characters")
    return value


def make_default(kind: type, text: str, name: str | None = None) -> Any:
    """msgspec cannot write our own scalars into a schema, and leaves out what a factory makes."""
    value = read_scalar(kind, text)
    return field(default_factory=lambda: value, name=name)


Count = Annotated[int, Meta(ge=1, le=MOST_BOXES)]
ClassName = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Four = tuple[Real, Real, Real, Real]
Pixel = Annotated[int, Meta(ge=0, le=2**15)]
Keypoint = Annotated[list[Real], Meta(min_length=2, max_length=3)]


class Record(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class Step(Record):
    """What is added to the row at each repeat."""

    x: Real = make_default(Real, "0")
    y: Real = make_default(Real, "0")
    score: Real = make_default(Real, "0")
    image: int = 0
    label: int = field(default=0, name="class")


class KittiFields(Record):
    """The rest of a line of KITTI's. A cuboid is h, w, l, x, y, z and ry."""

    cuboid: Annotated[list[Real], Meta(min_length=7, max_length=7)] | None = None
    truncation: Real = make_default(Real, "0")
    occlusion: int = 0
    alpha: Real = make_default(Real, "0")


class Row(Record, kw_only=True):
    box: Four | None = None
    mask: Annotated[list[Annotated[str, Meta(pattern=r"^[.#]+$(?!\n)")]], Meta(min_length=1)] | None = None
    at: tuple[Pixel, Pixel] = (0, 0)
    zoom: Annotated[int, Meta(ge=1, le=2**15)] = 1
    keypoints: Annotated[list[Keypoint], Meta(min_length=1, max_length=1000)] | None = None
    rotated: Annotated[list[Real], Meta(min_length=5, max_length=8)] | None = None
    kitti: KittiFields | None = None
    image: int = 1
    label: Name = make_default(Name, "1", name="class")
    repeat: Count = 1
    step: Step = field(default_factory=Step)


class ObjectRow(Row, kw_only=True):
    area: Real | None = None
    crowd: bool = False
    difficult: bool = False
    ignore: bool = False
    id: int | None = None


class DetectionRow(Row, kw_only=True):
    score: Real = make_default(Real, "1")


class ImageRow(Record):
    id: int
    size: tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1)]] = (640, 640)
    name: ClassName | None = None
    negative: list[Name] | None = None
    not_exhaustive: list[Name] = []


class Ranking(Record):
    """A scene given by its curve alone."""

    outcomes: Annotated[str, Meta(pattern="^[TF ]*$", max_length=MOST_BOXES)]
    objects: Count


class Conversions(Record):
    """One box in several layouts, in an image of `size`, and in that image letterboxed onto `canvas`."""

    size: tuple[Count, Count]
    canvas: tuple[Count, Count]
    same: dict[str, tuple[Exact, Exact, Exact, Exact]]


OTHER_RESULTS: dict[str, Any] = {
    "per_class": dict[ClassName, Value],
    "outcomes": list[Literal["TP", "FP", "ignored", "capped", "dropped"]],
    "iou": list[list[Value]],
    "matched": list[bool],
    "kept": list[int],
    "scores": list[Value],
}
RESULTS = dict.fromkeys((*AVERAGES, *COUNTS), Value) | OTHER_RESULTS
Expected: Any = msgspec.defstruct(
    "Expected",
    [
        ("_" + name.replace("@", "_"), kind | None, field(default=None, name=name))
        for name, kind in RESULTS.items()
    ],
    bases=(Record,),
)


class CaseFile(Record, kw_only=True):
    format: int
    title: str = ""
    rules: list[str] = []
    task: TaskName = "evaluate"
    generated: bool = False
    images: list[ImageRow] | None = None
    classes: dict[ClassName, int] | None = None
    frequencies: dict[ClassName, Literal["r", "c", "f"]] = {}
    objects: list[ObjectRow] = []
    detections: list[DetectionRow] = []
    ranking: Ranking | None = None
    conversions: Conversions | None = None
    iou_threshold: Exact = make_default(Exact, "1/2")
    score_threshold: Real | None = None
    omit: list[OptionalKey] = []
    extras: list[ExtraName] = []
    dtype: Dtype | None = None
    derivation: str = ""
    expect: dict[str, Expected] = {}
    confirmed: dict[str, str] = {}


def json_schema() -> dict[str, Any]:
    def scalar(kind: type) -> dict[str, Any]:
        return {"type": ["number", "string", "null"] if kind is Value else ["number", "string"]}

    _, parts = msgspec.json.schema_components([CaseFile], schema_hook=scalar)
    parts["Expected"]["patternProperties"] = {"^AR[sml]?@?[0-9]*$": scalar(Value)}  # Under another cap.
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$ref": "#/$defs/CaseFile",
        "$defs": parts,
    }
