"""Finding an image by a name that another tool wrote, with or without folders and extension."""

from collections.abc import Iterable
from unicodedata import normalize

from detoracle.errors import InputError
from detoracle.reference.scene import Id
from detoracle.wording import quote, quote_some

PICTURES = frozenset(
    ["jpg", "jpeg", "png", "bmp", "tif", "tiff", "webp", "gif", "ppm", "pgm", "jp2", "avif", "heic"]
)


def split_name(name: str) -> tuple[str, str]:
    """The innermost folder, and the file's name without a picture's extension."""
    folders, _, file = name.replace("\\", "/").removeprefix("./").rpartition("/")
    stem, dot, extension = file.rpartition(".")
    return folders.rpartition("/")[2], stem if dot and extension.lower() in PICTURES else file


def strip_zeros(stem: str) -> str | None:
    return stem.lstrip("0") if stem.isdecimal() else None


class ImageIndex:
    """Images by name. The closest kind of agreement decides. Names in different folders never agree."""

    def __init__(self, source: str, names: Iterable[tuple[Id, str | None]]) -> None:
        self.source = source
        self.names: dict[Id, str] = {}
        self.keys: dict[tuple[str | None, ...], list[Id]] = {}
        for key, name in names:
            if name:
                self.add(key, name)

    def add(self, key: Id, name: str) -> None:
        self.names[key] = name = normalize("NFC", name)
        folder, stem = split_name(name)
        forms: list[tuple[str | None, ...]] = [("whole", name), ("in", folder, stem), ("stem", stem)]
        for form in forms if strip_zeros(stem) is None else [*forms, ("number", strip_zeros(stem))]:
            self.keys.setdefault(form, []).append(key)

    def list_candidates(self, name: str) -> list[Id]:
        """The images that agree most closely with the name."""
        name = normalize("NFC", name)
        folder, stem = split_name(name)
        looser = [("in", folder, stem), ("in", "", stem), ("stem", stem), ("number", strip_zeros(stem))]
        forms = [("whole", name), *(looser[:2] if folder else looser[2:])]
        return next((self.keys[form] for form in forms if form in self.keys), [])

    def find(self, name: str, asker: str) -> Id | None:
        """The one image that agrees with the name, if there is any."""
        found = self.list_candidates(name)
        if len(found) > 1:
            names = quote_some(self.names[key] for key in found)
            raise InputError(f"{asker}: the image {quote(name)} fits several in {self.source}: {names}.")
        return found[0] if found else None
