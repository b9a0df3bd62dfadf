"""A function of the caller's, as a target in a worker process. No edit may run in the caller's own."""

import marshal
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle

from detoracle.errors import InputError

LOADER = """\
import pickle, sys
sys.path[:] = {path!r}
with open({file!r}, "rb") as file:
    {name} = pickle.load(file)
"""


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, obj: Any) -> Any:
        """cloudpickle itself drops the name of the file that code comes from."""
        if isinstance(obj, CodeType):
            return marshal.loads, (marshal.dumps(obj),)
        return super().reducer_override(obj)


def ship_function(function: Any, folder: Path) -> str:
    """The text of a target that loads a copy of the function from this folder."""
    module = sys.modules.get(
        getattr(function.func if isinstance(function, partial) else function, "__module__", "")
    )
    name = text if (text := getattr(function, "__name__", "")).isidentifier() else "function"
    with ExitStack() as stack:
        if module:  # It may have been loaded in a way that no import repeats, as pytest loads a test.
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            Pickler(stack.enter_context((copy := folder / "copy.pickle").open("wb"))).dump(function)
        except Exception as error:  # An object's own `__reduce__` may raise anything.
            raise InputError(f"{name} cannot be copied ({error}). Give it as 'file.py:{name}'.") from None
    # The module's name tells the tracer which installed package, if any, is the target's own.
    loader = folder / f"{getattr(module, '__name__', 'target').partition('.')[0]}.shipped-copy.py"
    loader.write_text(LOADER.format(path=[*map(str, sys.path)], file=str(copy), name=name), "utf-8")
    return f"{loader}:{name}"
