"""The inverses of B1 and B2, for writing boxes. Both are exact when they are given fractions."""

from detoracle.reference.scene import Box, Layout, Number


def to_layout(box: Box, layout: Layout) -> list[Number]:
    """The four numbers that mean this box in this layout."""
    x, y, width, height = box
    match layout:
        case "xywh":
            return [x, y, width, height]
        case "cxcywh":
            return [x + width / 2, y + height / 2, width, height]
        case "xyxy":
            return [x, y, x + width, y + height]
        case "yxyx":
            return [y, x, y + height, x + width]
        case "xxyy":
            return [x, x + width, y, y + height]


def to_pixels(box: Box, width: Number, height: Number) -> Box:
    """A normalised box in the pixels of an image of this size."""
    return Box(box.x * width, box.y * height, box.width * width, box.height * height)
