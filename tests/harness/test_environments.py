"""An environment holds what was asked for. The packages are wheels that the tests write."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from detoracle.errors import InputError
from detoracle.harness.environments import find_environment, open_environment

INDEX = "no-index = true\nfind-links = ['wheels']\n"
OVERRIDE = "override-dependencies = ['boxlib==2']\n"


def write_wheel(folder, name, version, value=None):
    folder.mkdir(parents=True, exist_ok=True)
    info = f"{name}-{version}.dist-info"
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", f"print({value or version!r})")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
    return Path(wheel.filename)


def imported(python):
    return subprocess.run([python, "-Bc", "import boxlib"], capture_output=True, text=True).stdout.strip()


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A project whose index is a folder, with the cache inside it. The current folder is below it."""
    for name, version in [("numpy", "1"), ("boxlib", "1"), ("boxlib", "2")]:
        write_wheel(tmp_path / "wheels", name, version)
    (tmp_path / "pyproject.toml").write_text(f"[project]\nname = 'mine'\nversion = '0'\n[tool.uv]\n{INDEX}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    return tmp_path


@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("pyproject.toml", OVERRIDE),
        ("pyproject.toml", "constraint-dependencies = ['boxlib>1']"),
        ("uv.toml", f"{INDEX}{OVERRIDE}[pip]\ntarget = 'elsewhere'"),
    ],
)
def test_a_project_gives_its_index_and_nothing_else(project, monkeypatch, file, setting):
    with (project / file).open("a") as settings:
        settings.write(setting)
    (project / "pins.txt").write_text("boxlib==2")
    monkeypatch.setenv("UV_OVERRIDE", str(project / "pins.txt"))
    monkeypatch.setenv("UV_CONSTRAINT", str(project / "pins.txt"))
    assert imported(find_environment(["boxlib==1"], None)) == "1"


def test_another_version_than_the_pin_is_refused_and_not_kept(project):
    (project / "config" / "uv").mkdir(parents=True)
    (own := project / "config" / "uv" / "uv.toml").write_text(OVERRIDE)
    with pytest.raises(InputError, match=r"boxlib==1 was asked for, but .* has 2"):
        find_environment(["boxlib==1"], None)
    own.unlink()
    assert imported(find_environment(["boxlib==1"], None)) == "1"


def test_the_same_release_from_another_index_has_its_own_environment(project):
    first = find_environment(["boxlib==1"], None)
    write_wheel(project / "below" / "wheels", "numpy", "1")
    write_wheel(project / "below" / "wheels", "boxlib", "1", "fork")
    Path("uv.toml").write_text(INDEX)
    assert (imported(find_environment(["boxlib==1"], None)), imported(first)) == ("fork", "1")


def test_two_runs_with_one_relative_path_keep_their_own_code(project, monkeypatch):
    name = write_wheel(project / "below", "boxlib", "1", "first").name
    write_wheel(project, "boxlib", "1", "second")
    with open_environment([name], None) as first:
        monkeypatch.chdir(project)
        with open_environment([name], None) as second:
            assert (imported(first), imported(second)) == ("first", "second")
    assert not os.path.exists(first)


def test_runs_that_start_together_share_one_whole_environment(project):
    script = "from detoracle.harness.environments import *; print(find_environment(['boxlib==1'], None))"
    runs = [
        subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) for _ in "abc"
    ]
    (python,) = {run.communicate()[0].strip() for run in runs}
    assert imported(python) == "1" and len(os.listdir(project / "cache/detoracle/environments")) == 1
