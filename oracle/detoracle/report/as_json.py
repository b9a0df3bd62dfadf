"""Reports as JSON. docs/reference.md lists the keys."""

from pathlib import Path
from typing import Any

import msgspec

from detoracle.checking.check import Check, TaskCheck
from detoracle.checking.records import as_numbers, list_settings, save_check
from detoracle.diagnosis.examples import Example
from detoracle.diagnosis.findings import Finding
from detoracle.diagnosis.leftovers import Leftover
from detoracle.diagnosis.location import Location
from detoracle.formats.case_writer import write_inputs
from detoracle.formats.saved import FORMAT
from detoracle.geometry import GEOMETRIES
from detoracle.harness.inputs import InputWriter
from detoracle.problem import Problem
from detoracle.report import words
from detoracle.spec import spec
from detoracle.tasks import TASKS
from detoracle.tasks.wiring import Wiring

Json = dict[str, Any]


def write_named_inputs(problem: Problem, asked: tuple[str, ...] = ()) -> Json:
    """By the names that a function would ask for them, in the default wiring."""
    names = [
        *(GEOMETRIES[problem.geometry].plain_inputs or TASKS[problem.task].plain_inputs),
        *(name for name in asked if name in ("a", "b") and problem.size() == 2),
    ]
    names += [] if problem.score_threshold is None else ["score_threshold"]
    view = InputWriter(problem, Wiring(), Path())
    return {name: view.write_input(name) for name in names} | (
        {"dtype": problem.dtype} if problem.dtype else {}
    )


def write_outcome(example: Example) -> Json:
    actual = None if example.error else as_numbers(example.actual, 12)
    found = {"expected": as_numbers(example.expected, 12), "actual": actual}
    return (
        found
        | ({"how": example.how} if example.how else {})
        | ({"error": example.error} if example.error else {})
        | ({} if example.confirmed else {"confirmed": False})
    )


def write_example(example: Example | None) -> Json | None:
    """With its input in the short form of a case file."""
    if example is None:
        return None
    before = {"before": as_numbers(write_inputs(example.before))} if example.before else {}
    return {
        "case": as_numbers(write_inputs(example.problem)),
        **before,
        **write_outcome(example),
        "cases": example.cases,
    }


def write_location(location: Location) -> Json:
    return {
        "lines": [*map(str, location.lines)],
        "lacks": location.lacks or None,
        "fix": location.fix and location.fix.patch,
    }


def write_finding(finding: Finding, protocol: str) -> Json:
    rule = spec().rules[finding.rule]
    return {
        "setting": str(finding),
        "settings": [str(each) for each in (finding, *finding.others)],
        "rule": finding.rule,
        "authority": spec().find_authority(finding.rule, protocol),
        "mark": rule.mark,
        "says": finding.says,
        "cost": finding.cost,
        "indistinguishable_from": finding.twins,
        "example": write_example(finding.example),
        **write_location(finding.location),
    }


def write_leftover(left: Leftover) -> Json:
    return {
        "stage": left.question and left.question.stage,
        "about": left.question and left.question.about,
        "measured": [as_numbers(vars(reading), 12) for reading in left.readings],
        "features": left.features,
        "with_findings": as_numbers(left.predicted, 12),
        "example": write_example(left.example),
        **write_location(left.location),
    }


def write_diagnosis(task: TaskCheck) -> Json | None:
    if not (diagnosis := task.diagnosis):
        return None
    return {
        "complete": diagnosis.complete,
        "settings": list_settings(task),
        "wiring": [*diagnosis.wiring, *diagnosis.hints],
        "resembles": str(diagnosis.resembles) if diagnosis.resembles else None,
        "fresh_scenes": diagnosis.fresh,
        "findings": [write_finding(finding, task.run.variant.base) for finding in diagnosis.findings],
        "stages": diagnosis.stages,
        "unexplained": write_example(diagnosis.unexplained),
        "leftovers": [*map(write_leftover, diagnosis.leftovers)],
        "broken_invariants": task.invariants,
        "uses": [
            {"use": u.name, "says": u.says, "example": write_example(u.example), **write_location(u.location)}
            for u in diagnosis.uses
        ],
        "crashes": [*map(write_example, task.crashes)],
    }


def build_config_json(config: Path | None) -> Json:
    return {"config": config.as_posix()} if config else {}


def build_json(check: Check) -> Json:
    record = msgspec.to_builtins(save_check(check))
    lead = next((task for task in check.tasks if not task.conforms), check.tasks[0])
    tallies = [words.count_cases(task) for task in check.tasks]
    for task, tally in zip(check.tasks, tallies, strict=True):
        entry = record["tasks"][task.run.evaluator.task]
        entry |= {
            "verdict": task.verdict,
            "cases": tally,
            "without": list(task.run.evaluator.without),
            "free_choices": words.name_free_choices(task),
            "costs": vars(task.costs) if task.costs.figure else None,
            "hazards": words.describe_hazards(task),
            "diagnosis": entry["diagnosis"] if task is lead else write_diagnosis(task),
        }
        entry["results"] = entry.pop("results")  # Last, since it is long.
        if data := task.data:
            record["data"] |= {
                "close_calls": [*map(words.describe_close_call, data.close_calls[:100])],
                "effects": as_numbers(data.effects, 12),
                "explained": data.status != "differs" or data.explained,
                "notes": data.loaded.notes,
            }
    proof = lead.counterexample
    return {
        "format": FORMAT,
        "command": "check",
        "target": check.target,
        "signature": check.signature,
        **build_config_json(check.scope.config),
        "verdict": check.verdict,
        **({"quick": True} if check.scope.quick else {}),
        "cases": {key: sum(tally[key] for tally in tallies) for key in tallies[0]},
        "diagnosis": write_diagnosis(lead),
        "counterexample": proof
        and write_named_inputs(proof.problem, lead.run.evaluator.names) | write_outcome(proof),
        **({"unreached": check.unreached and [*map(str, check.unreached)]} if check.scope.locate else {}),
        "data": record["data"],
        "tasks": record["tasks"],
    }
