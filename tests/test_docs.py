"""The docs are current, and what they show runs."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import yaml

from detoracle.report.explain import settings_page, spec_page
from tests.conftest import ROOT
from tests.documents import documents

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture
def reader(shell):
    """A folder as a reader of the docs has it: the examples, and two files of their own."""
    for folder in ("examples", "cases"):
        shutil.copytree(ROOT / folder, shell.folder / folder)
    objects = [(image, label, [40 * label, 10, 30, 30], {}) for image in (1, 2, 3) for label in (1, 2)]
    found = [(i, c, [box[0] + 4 * i, 10, 30, 30], 1 - i / 10 - c / 100) for i, c, box, _ in objects]
    gt, dt = documents(objects, [*found, (1, 1, [300, 300, 20, 20], 0.95)], (1, 2, 3), (1, 2))
    shell.write("gt.json", gt)
    shell.write("dt.json", dt)
    return shell


@pytest.mark.parametrize(("name", "page"), [("spec.md", spec_page), ("settings.md", settings_page)])
def test_a_page_made_from_the_source_is_current(name, page):
    path = ROOT / "docs" / name
    if os.environ.get("UPDATE_DOCS"):
        path.write_text(page(), "utf-8")
    assert path.read_text("utf-8") == page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_shows_a_founding_case_whole():
    case = ROOT / "cases" / "founding" / "nine-23rds.yaml"
    assert blocks(ROOT / "README.md", "yaml") == [case.read_text("utf-8")]


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda page: page.name)
def test_the_commands_run(reader, page):
    """Those of the benchmarks and the README's set-up are run by their own test and by .ci/run."""
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = ""
    for line in "".join(blocks(page, "sh")).splitlines():
        if "node" in line and not shutil.which("node"):
            pytest.skip("node is not installed")
        if line.startswith(("detoracle", "node")):
            words = shlex.split(line, comments=True)
            done = subprocess.run(words, cwd=reader.folder, env=env, capture_output=True, text=True)
            assert done.returncode == line.endswith("# exit 1"), f"{line}\n{done.stdout}{done.stderr}"
            printed += done.stdout
        else:
            assert re.match(r"python -m pip install uv && |(python -m )?uv run |python benchmarks/|#|$", line)
    shown = [part for block in blocks(page, "text") for part in block.split("...")]
    assert [part for part in shown if part not in printed] == []


@pytest.mark.slow
def test_the_python_blocks_pass_under_xdist(reader):
    found = [block for page in PAGES for block in blocks(page, "python") if "def test_" in block]
    for number, block in enumerate(found):
        reader.write(f"test_{number}.py", block)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-n", "2"], cwd=reader.folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


def test_the_pyproject_block_works(reader):
    reader.write("pyproject.toml", *blocks(ROOT / "docs" / "ci.md", "toml"))
    assert reader("check", "--scenes", 0).stdout.startswith(
        "CONFORMS to coco crowd_overlap=iou --without huge"
    )


@pytest.mark.libraries
def test_the_github_workflow_installs_from_a_git_url_and_passes(reader):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git clone")
    (job,) = yaml.safe_load((ROOT / "examples" / "github_workflow.yml").read_text("utf-8"))["jobs"].values()
    venv.create(reader.folder / "venv", with_pip=True)
    path = f"{reader.folder / 'venv' / 'bin'}{os.pathsep}{os.defpath}"
    env = os.environ | {"PATH": path, "DETORACLE_URL": ROOT.as_uri()}
    for command in (step["run"] for step in job["steps"] if "run" in step):
        done = subprocess.run(command, shell=True, cwd=reader.folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("CONFORMS")
    assert {path.name for path in reader.folder.glob("report.*")} == {"report.html", "report.xml"}
