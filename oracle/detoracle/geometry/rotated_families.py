"""Families of pairs that break polygon clippers.

Most faults need edges that share a line but for rounding, so one witness may pass under another compiler.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from detoracle.problem import make_scene
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.scene import Detection, Object, Scene

PAIRS = 6  # In one scene: as many as the task iou takes.
DECIMALS = 12  # Of a centre that is computed. Fewer would part the edges, and more depend on the platform.


class Rectangle(NamedTuple):
    cx: float
    cy: float
    width: float
    height: float
    degrees: float

    def slide(self, along: float, across: float) -> "Rectangle":
        """The rectangle, moved by these shares of its own width and height."""
        corner = self._replace(width=2 * along * self.width, height=2 * across * self.height)
        x, y = (round(float(value), DECIMALS) for value in RotatedBox(tuple(corner)).corners[2])
        return self._replace(cx=x, cy=y)


Pair = tuple[Rectangle, Rectangle]


def draw_rectangle(rng: Random) -> Rectangle:
    """Sides up to 100, often at the origin and at a round angle, as in a test or a synthetic image."""
    cx, cy = rng.choice([(0, 0), *((rng.randint(100, 1000), rng.randint(100, 1000)) for _ in range(7))])
    degrees = rng.choice((rng.randint(-90, 90), 5 * rng.randint(-18, 18), rng.randint(-1800, 1800) / 10))
    return Rectangle(cx, cy, rng.randint(10, 100), rng.randint(10, 100), degrees)


def identical(a: Rectangle, rng: Random) -> Pair:
    return a, a


def half_turned(a: Rectangle, rng: Random) -> Pair:
    return a, a._replace(degrees=a.degrees + rng.choice((180, -180)))


def sides_swapped(a: Rectangle, rng: Random) -> Pair:
    return a, Rectangle(a.cx, a.cy, a.height, a.width, a.degrees + rng.choice((90, -90)))


def nearly_identical(a: Rectangle, rng: Random) -> Pair:
    steps = rng.choice((10**4, 10**5, 10**6))
    return a, Rectangle(*(value + rng.randint(-9, 9) / steps for value in a))


def shorter(a: Rectangle, rng: Random) -> Pair:
    """The long sides lie on common lines."""
    return a, a._replace(width=a.width * rng.randint(2, 15) / 16 + 1 / 4)


def slid(a: Rectangle, rng: Random) -> Pair:
    return a, a.slide(rng.randint(1, 15) / 23, 0)


def touching(a: Rectangle, rng: Random) -> Pair:
    """They share a side, a part of one, or a corner."""
    return a, a.slide(1, rng.choice((0, 0, 1 / 2, 1)))


def nested(a: Rectangle, rng: Random) -> Pair:
    side = min(a.width, a.height)
    sides = (side * rng.randint(2, 5) / 8 for _ in range(2))
    return a, Rectangle(a.cx, a.cy, *sides, a.degrees + rng.choice((0, 15, 45, 70)))  # type: ignore[call-arg]


def askew(a: Rectangle, rng: Random) -> Pair:
    """An ordinary pair: a little moved, resized and turned."""
    b = a.slide(rng.randint(-8, 8) / 40, rng.randint(-8, 8) / 40)
    sides = a.width + rng.randint(-4, 4), a.height + rng.randint(-4, 4)
    return a, Rectangle(round(b.cx, 1), round(b.cy, 1), *sides, a.degrees + rng.randint(-30, 30))


def thin(a: Rectangle, rng: Random) -> Pair:
    a = a._replace(width=4 * a.width, height=rng.choice((1, 2, 5)))
    return rng.choice((half_turned, shorter, slid, slid))(a, rng)


def far(a: Rectangle, rng: Random) -> Pair:
    """As in a satellite image that is not cut into tiles."""
    return rng.choice((identical, shorter, askew))(a._replace(cx=a.cx + 20_000, cy=a.cy + 12_000), rng)


def normalised(a: Rectangle, rng: Random) -> Pair:
    """In units of an image of 1,024 or 4,096 pixels."""
    unit, pair = rng.choice((1024, 4096)), rng.choice((askew, nested, touching))(a, rng)
    first, second = (Rectangle(*(value / unit for value in r[:4]), r.degrees) for r in pair)  # type: ignore[call-arg]
    return first, second


def make_builder(family: Callable[[Rectangle, Random], Pair]) -> Callable[[Random], Scene]:
    """A builder of scenes in which the first of each pair is an object, and the second its detection."""

    def build(rng: Random) -> Scene:
        pairs = [[RotatedBox(tuple(r)) for r in family(draw_rectangle(rng), rng)] for _ in range(PAIRS)]
        return make_scene(
            [Object(1, 1, a.bounds, shape=a) for a, _ in pairs],
            [Detection(1, 1, b.bounds, (9 - k) / 10, shape=b) for k, (_, b) in enumerate(pairs)],
        )

    build.__name__ = family.__name__
    return build


ON_COMMON_LINES = (identical, half_turned, sides_swapped, nearly_identical, shorter, slid, touching)
FAMILIES = tuple(map(make_builder, (*ON_COMMON_LINES, nested, askew, thin, far, normalised)))
