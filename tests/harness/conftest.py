import shutil

import pytest

from tests.cli.conftest import shell
from tests.conftest import ROOT

__all__ = ["few", "shell"]


@pytest.fixture(scope="session")
def few(tmp_path_factory):
    """The options for three cases, of which only the first has two objects and two detections."""
    folder = tmp_path_factory.mktemp("cases")
    for name in ("crowds/barely-on-a-crowd", "crowds/crowd-absorbs-many", "curves/two-of-three-found"):
        shutil.copy(ROOT / "cases" / f"{name}.yaml", folder)
    return "--cases", folder
