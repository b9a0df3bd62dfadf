"""Checking real libraries through the command line, at the releases of the comparison page."""

import json
import subprocess
import sys
from typing import Any

from benchmarks.libraries import LISTING
from detoracle.resources import shipped

Report = dict[str, Any]
GOLDEN_ONLY = ("--scenes", "0")


def check(*arguments: str) -> Report:
    command = [sys.executable, "-m", "detoracle", "check", *arguments, "--json", "-"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode in (0, 1) and done.stdout, done.stderr
    report: Report = json.loads(done.stdout)
    return report


def pinned(name: str) -> list[str]:
    library = next(library for library in LISTING.libraries if library.name == name)
    return [f"{name}=={library.release}", *(f"--with={package}" for package in library.packages)]


def select_cases(*names: str) -> list[str]:
    """The options for these shipped cases. A name that ends with a slash is a folder."""
    paths = (name if name.endswith("/") else f"{name}.yaml" for name in names)
    return [f"--cases={shipped('cases') / path}" for path in paths]


def departures(report: Report, task: str = "evaluate") -> dict[str, Any]:
    """By case, what was not answered as the oracle does, where the protocol leaves no choice."""
    results = report["tasks"][task]["results"]
    return {name: r for name, r in results.items() if isinstance(r, dict) and not r.get("allowed")}


def answer(report: Report, case: str, name: str = "AP", task: str = "evaluate") -> Any:
    """The library's wrong value, or its error. None if it is right."""
    assert case in report["tasks"][task]["results"]
    departure = departures(report, task).get(case, {})
    return departure.get("error") or departure.get("actual", {}).get(name)


def only_on_hazards(report: Report, task: str) -> bool:
    return all(case.startswith("hazards/") for case in departures(report, task))
