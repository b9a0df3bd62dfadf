"""A pack's files, and its manifest. docs/generate.md describes them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from detoracle.checking.records import as_numbers
from detoracle.departures.variant import COUNTS, Variant
from detoracle.errors import InputError
from detoracle.formats import export
from detoracle.formats.case_writer import write_case
from detoracle.formats.cases import Case
from detoracle.formats.saved import json_text
from detoracle.harness.inputs import InputWriter
from detoracle.packs.guards import Entry, Guard
from detoracle.packs.request import PackRequest
from detoracle.problem import find_table
from detoracle.progress import Progress, silent
from detoracle.report.as_json import Json, write_named_inputs
from detoracle.report.text import paragraphs
from detoracle.suite.corpus import solve_case
from detoracle.tasks import TASKS, find_task, list_outcomes
from detoracle.tasks.wiring import Wiring
from detoracle.wording import count_noun

FORMAT = 1
FOLDERS = {
    "voc": export.voc_files,
    "yolo": export.yolo_files,
    "dota": export.dota_files,
    "kitti": export.kitti_files,
}


def as_fractions(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_fractions(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_fractions(item) for item in value]
    return str(value) if isinstance(value, Fraction) else value


def build_expected(case: Case, variant: Variant) -> Json:
    problem, answer = case.problem, case.expect[variant]
    task = find_task(problem.task, variant.protocol)
    values: Json = {"figures": answer}
    more: Json = {}
    if task.is_data_set:
        values = {
            "figures": {name: answer[name] for name in variant.protocol.figures},
            "per_class": {
                problem.scene.classes[label]: ap for label, ap in find_table(answer["per_class"]).items()
            },
        }
    if task.is_by_class:
        rows = variant.evaluate(problem.scene).per_class.items()
        values["by_class"] = {problem.scene.classes[label]: row for label, row in rows}
    if task.is_data_set and task.is_matched:
        values["counts"] = {name: answer[name] for name in COUNTS}
        more = {
            "score_threshold": InputWriter(problem, Wiring(), Path()).score_threshold(),
            "outcomes": answer.get("outcomes") or list_outcomes(problem, variant),
        }
    return {
        "title": case.title,
        "generated": True,
        "signature": variant.signature(),
        "task": problem.task,
        **as_numbers(values),
        **more,
        "exact": as_fractions(values),
        "derivation": case.derivation,
    }


def write_input_files(case: Case, format: str) -> dict[str, bytes]:
    problem = case.problem
    if format == "json" or not TASKS[problem.task].is_data_set:
        return {"input.json": export.as_json(write_named_inputs(problem))}
    if format == "coco":
        return dict(
            zip(("gt.json", "dt.json"), map(export.as_json, export.make_documents(problem)), strict=True)
        )
    return FOLDERS[format](problem)


def write_case_files(given: Case, request: PackRequest) -> dict[str, bytes]:
    case = solve_case(given, request.variant)
    words = given.derivation.rstrip() + "\n" if given.derivation else ""
    others = {variant: answer for variant, answer in given.expect.items() if variant != request.variant}
    case = replace(case, derivation=words + case.derivation, expect=case.expect | others)
    if request.format == "yaml":
        return {f"{case.name}.yaml": write_case(case).encode()}
    expected = json_text(build_expected(case, request.variant)).encode() + b"\n"
    files = write_input_files(case, request.format) | {"expected.json": expected}
    return {f"{case.name}/{name}": content for name, content in files.items()}


def pack_files(
    entries: Sequence[Entry], request: PackRequest, progress: Progress = silent
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for done, entry in enumerate(entries):
        progress("Working out the answers", done, len(entries))
        new = write_case_files(entry.case, request)
        if any(name in files for name in new):
            raise InputError(f"Two cases have the name {entry.case.name}.")
        files |= new
    return files


def convert_guard(guard: Guard, case: Case) -> Json:
    """A wrong behaviour is said as what the case is `against`, and a situation as what it `shows`."""
    given = {
        "rule": guard.rule,
        "against" if guard.wrong else "shows": guard.says,
        "setting": guard.wrong and f"{guard.wrong.name}={guard.wrong.value}",
        "figure": guard.figure,
        "classes": [case.problem.scene.classes[label] for label in guard.classes],
    }
    return {key: value for key, value in given.items() if value}


def build_manifest(entries: Sequence[Entry], request: PackRequest, left_out: Mapping[str, str]) -> Json:
    cases = [
        {"name": case.name, "title": case.title, "guards": [convert_guard(guard, case) for guard in guards]}
        | ({"caution": f"It {caution}."} if caution else {})
        for case, guards, caution in entries
    ]
    return {
        "format": FORMAT,
        "command": "generate",
        "signature": request.variant.signature(),
        "layout": request.format,
        "seed": request.seed,
        "without": list(request.without),
        "rules": list(request.aims),
        "cases": cases,
        "left_out": dict(left_out),
    }


def describe_pack(
    entries: Sequence[Entry], request: PackRequest, left_out: Mapping[str, str], folder: Path
) -> str:
    told = {guard.wrong for entry in entries for guard in entry.guards if guard.wrong}
    lines = [f"Wrote {count_noun(len(entries), 'case')} to {folder}, as {request.format}."]
    if told:
        lines.append(
            f"They guard against {count_noun(len(told), 'wrong behaviour')}, named in manifest.json."
        )
    lines += [f"Caution: {case} {caution}." for case, _, caution in entries if caution][:10]
    if left_out:
        lines.append(f"Left out {count_noun(len(left_out), 'case')}; manifest.json says why.")
    return paragraphs([[*lines, f"Signature: {request.variant.signature()}"]])
