"""The list of built-in adapters."""

import tomllib
from functools import cache

import msgspec

from detoracle.formats.problem import Dtype, Task
from detoracle.harness.wiring import Wiring
from detoracle.resources import shipped


class Adapter(msgspec.Struct, forbid_unknown_fields=True):
    """One entry of adapters/adapters.toml, which describes the fields."""

    tasks: list[Task]
    packages: list[str]
    forms: list[str] = msgspec.field(default_factory=lambda: ["boxes"])
    without: list[str] = []
    boxes: str | dict[Task, str] = {}
    dtype: Dtype | dict[Task, Dtype] = {}
    env: dict[str, str] = {}
    best_first: bool = False
    functions: dict[str, str] = {}
    torch: bool = False

    def wiring(self, task: Task, asked: Wiring) -> Wiring:
        """An adapter is already wired, but the user may choose the arrays' type."""
        boxes = self.boxes if isinstance(self.boxes, str) else self.boxes.get(task)
        dtype = self.dtype if isinstance(self.dtype, str) else self.dtype.get(task)
        decimals = asked.decimals + 2 if asked.percent and asked.decimals is not None else asked.decimals
        return Wiring(boxes, dtype=dtype or asked.dtype, best_first=self.best_first, decimals=decimals)


@cache
def adapters() -> dict[str, Adapter]:
    listing = tomllib.loads((shipped("adapters") / "adapters.toml").read_text("utf-8"))
    return msgspec.convert(listing, dict[str, Adapter])
