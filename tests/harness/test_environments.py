"""An environment holds what was asked for. The packages are wheels that the tests write."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from detoracle.errors import InputError
from detoracle.harness.dating import list_plans
from detoracle.harness.environments import find_environment, open_environment
from detoracle.harness.installer import open_installer
from tests.local_index import Index, write_wheel

INDEX = "no-index = true\nfind-links = ['wheels']\n"
OVERRIDE = "override-dependencies = ['boxlib==2']\n"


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
    write_wheel(project / "below" / "wheels", "boxlib", "1", "print('fork')")
    Path("uv.toml").write_text(INDEX)
    assert (imported(find_environment(["boxlib==1"], None)), imported(first)) == ("fork", "1")


def test_two_runs_with_one_relative_path_keep_their_own_code(project, monkeypatch):
    name = write_wheel(project / "below", "boxlib", "1", "print('first')").name
    write_wheel(project, "boxlib", "1", "print('second')")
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


@pytest.fixture
def index(project):
    """boxlib 1 and 2 print the release of their dependency, which has had three."""
    index = Index(project / "below")
    index.publish("numpy", "1", "2020-01-01")
    for version, day in [("1", "2021-01-01"), ("2", "2022-01-01"), ("3", "2023-01-01")]:
        index.publish("base", version, day)
    for version, day in [("1", "2021-06-01"), ("2", "2022-06-01")]:
        index.publish("boxlib", version, day, code="import base", metadata="Requires-Dist: base\n")
    index.publish("plugin", "1", "2024-01-01")
    return index


@pytest.mark.parametrize(
    ("requirements", "library", "base"),
    [
        (["boxlib==1"], "", "1"),
        (["boxlib==2"], "", "2"),
        (["boxlib"], "", "3"),
        (["boxlib==1", "base==3"], "boxlib", "3"),
        (["boxlib==1", "plugin"], "boxlib", "1"),
        (["boxlib==1", "plugin==1"], "", "3"),
        (["boxlib", "numpy==1"], "boxlib", "3"),
    ],
)
def test_a_pinned_release_has_the_dependencies_of_its_date(index, caplog, requirements, library, base):
    with open_environment(requirements, None, library) as python:
        assert (imported(python), caplog.text) == (base, "")


def test_a_date_that_cannot_be_met_gives_way_to_the_next_that_can(index, caplog):
    index.publish("plugin", "2", "2024-02-01", metadata="Requires-Dist: base>1\n")
    with open_environment(["boxlib==1", "plugin==2"], None, "boxlib") as python:
        assert imported(python) == "2"
    assert "boxlib==1 runs with later dependencies than those of its date, 2021-06-01" in caplog.text


def test_an_index_without_upload_times_works_and_says_so_each_time(caplog):
    for _ in range(2):
        with open_environment(["boxlib==1"], None) as python:
            assert imported(python) == "1"
    assert caplog.text.count("no upload times") == 2


def test_a_release_for_a_later_python_is_planned_on_that_one(index):
    later = f"3.{sys.version_info.minor + 2}"
    index.publish("boxlib", "3", "2023-06-01", python=later)
    with open_installer() as installer:
        plan = next(list_plans(installer, ["boxlib==3"], None, ["boxlib==3"]))
    assert (plan.python, plan.caveat) == (later, "")
