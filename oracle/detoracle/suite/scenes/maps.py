"""Scenes for label maps: patches that are painted on small images."""

from random import Random

from detoracle.reference.scene import Box, Detection, Id, Image, Object, Scene
from detoracle.suite.scenes.parts import Builder, box


def draw_patches(rng: Random, images: int = 0, classes: int = 0) -> Scene:
    """Predictions that are exact, shifted, mislabelled, missing or stray, and some ignored pixels."""
    sizes: dict[Id, Image] = {
        k + 1: Image(rng.randint(2, 12), rng.randint(2, 12)) for k in range(images or rng.randint(1, 3))
    }
    labels = range(1, 1 + (classes or rng.choice((2, 3, 3, 4, 6))))
    objects, detections = [], []

    def draw_box(image: Image) -> Box:
        (x, right), (y, bottom) = (sorted(rng.sample(range(int(side or 0) + 1), 2)) for side in image[:2])
        return box(x, y, right - x, bottom - y)

    for key, image in sizes.items():
        for _ in range(rng.randint(0, 3)):
            objects.append(obj := Object(key, rng.choice(labels), draw_box(image), crowd=rng.random() < 0.2))
            shifted = obj.box._replace(x=max(0.0, obj.box.x - 1))
            for _ in range(rng.choice((0, 1, 1, 2))):
                label = rng.choice((obj.label, obj.label, rng.choice(labels)))
                detections.append(Detection(key, label, rng.choice((obj.box, shifted, draw_box(image))), 1.0))
    return Scene(sizes, {label: f"class{label}" for label in labels}, objects, detections)


def build_large_patch(side: int) -> Scene:
    wanted, found = box(0, 0, side - 20, side), box(10, 0, side - 20, side)
    classes: dict[Id, str] = {1: "class1", 2: "class2"}
    return Scene({1: Image(side, side)}, classes, [Object(1, 2, wanted)], [Detection(1, 2, found, 1.0)])


SMALL_MAPS: list[Builder] = [draw_patches]

# Past 8 and 16 bits, in a count or in the index of a pair of classes, and past a batch.
LARGE_MAPS: dict[str, Builder] = {
    "pixels-1600": lambda rng: build_large_patch(40),
    "pixels-90000": lambda rng: build_large_patch(300),
    "classes-21": lambda rng: draw_patches(rng, 20, 21),
    "classes-200": lambda rng: draw_patches(rng, 40, 200),
    "images-300": lambda rng: draw_patches(rng, 300, 4),
}
