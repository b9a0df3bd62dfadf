"""The list of built-in adapters."""

import tomllib
from functools import cache

import msgspec

from detoracle.geometry import find_geometry
from detoracle.problem import Dtype, TaskName
from detoracle.reference.beyond import ALL_PROTOCOLS, PROTOCOLS
from detoracle.resources import shipped
from detoracle.tasks import TASKS
from detoracle.tasks.wiring import Wiring


class Adapter(msgspec.Struct, forbid_unknown_fields=True):
    """One entry of adapters/adapters.toml, which describes the fields."""

    tasks: list[TaskName]
    packages: list[str] = []
    oldest: str = ""
    geometries: list[str] = msgspec.field(default_factory=lambda: ["boxes"])
    official_for: list[str] = []
    without: list[str] = []
    boxes: str | dict[TaskName, str] = {}
    dtype: Dtype | dict[TaskName, Dtype] = {}
    env: dict[str, str] = {}
    best_first: bool = False
    functions: dict[str, str] = {}
    torch: bool = False
    angle: str = "radians"
    rotated: "Adapter | None" = None

    def fit_protocol(self, name: str) -> "Adapter | None":
        """The entry that says how it is called under this protocol, if it can be given that."""
        protocol = ALL_PROTOCOLS[name]
        if find_geometry(protocol).replaces_box:
            return self.rotated
        return self if protocol.geometry in self.geometries else None

    def list_protocols(self) -> list[str]:
        return [name for name in PROTOCOLS if self.fit_protocol(name)]

    def find_function(self, task: TaskName, protocol: str) -> str:
        """The name of its function for a task."""
        if self.fit_protocol(protocol) is self.rotated:
            return f"rotated_{task}"
        return self.functions.get(protocol, task) if TASKS[task].is_data_set else task

    def wiring(self, task: TaskName, asked: Wiring) -> Wiring:
        """The adapter's own wiring, with the type of array and the decimals that the user asked for."""
        boxes = self.boxes if isinstance(self.boxes, str) else self.boxes.get(task)
        dtype = self.dtype if isinstance(self.dtype, str) else self.dtype.get(task)
        decimals = asked.decimals + 2 if asked.percent and asked.decimals is not None else asked.decimals
        return Wiring(
            boxes, dtype=dtype or asked.dtype, best_first=self.best_first, decimals=decimals, angle=self.angle
        )


@cache
def adapters() -> dict[str, Adapter]:
    listing = tomllib.loads((shipped("adapters") / "adapters.toml").read_text("utf-8"))
    return msgspec.convert(listing, dict[str, Adapter])
