"""The sentences that every view of a check shares. They are plain text, which each view escapes."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from detoracle.analysis.check import TaskCheck
from detoracle.analysis.diagnose import Diagnosis, Finding
from detoracle.analysis.examples import Example
from detoracle.analysis.own_data import OwnData
from detoracle.analysis.records import settings_of
from detoracle.formats.case_writer import Row, rows_of
from detoracle.formats.problem import Answer, Problem
from detoracle.harness.compare import same
from detoracle.harness.trials import Run, Trial
from detoracle.reference.protocols import COCO
from detoracle.reference.scene import Scene, grouped
from detoracle.reference.semantic import maps
from detoracle.rules.numbers import written
from detoracle.rules.options import MATCHING
from detoracle.rules.spec import spec
from detoracle.suite.answers import answer, curve_of
from detoracle.suite.close_calls import CloseCall
from detoracle.suite.derivation import outcomes
from detoracle.suite.features import hazards
from detoracle.suite.invariants import INVARIANTS

MOST_ROWS = 8


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listing(items: Iterable[object], most: int = 20) -> str:
    *first, last = [str(item) for item in items] or ["nothing"]
    if len(first) >= most:
        first, last = first[:most], f"{len(first) + 1 - most} more"
    return f"{', '.join(first)} and {last}" if first else last


def number(value: Any) -> str:
    """A figure or a whole result, briefly. An exact one keeps its fraction while that is short."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {number(item)}" for key, item in list(value.items())[:8]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join([*map(number, value[:24]), *["..."] * (len(value) > 24)]) + "]"
    if value is None or isinstance(value, bool):
        return "undefined" if value is None else "TP" if value else "FP"
    decimal = f"{float(value):.6g}"
    if isinstance(value, Fraction) and 1 < value.denominator < 10_000 and Fraction(decimal) != value:
        return f"{value} = {decimal}"
    return decimal


def contrasts(
    expected: Answer, actual: Answer, names: Sequence[str], tolerance: float = 1e-6
) -> Iterator[str]:
    for name in names:
        right, given = expected.get(name), actual.get(name)
        if name == "per_class":
            right, given = right or {}, given or {}
            label = next((c for c in right | given if not same(right.get(c), given.get(c), tolerance)), None)
            name, right, given = (
                f"{'IoU' if 'mIoU' in expected else 'AP'} of class {label}",
                right.get(label),
                given.get(label),
            )
        yield f"{name}: expected {number(right)}, got {number(given)}"


def geometry(row: dict[str, Any]) -> Iterator[str]:
    if "box" in row:
        yield str(row["box"])
    if lines := row.get("mask"):
        size = f"of {sum(line.count('#') for line in lines) * row.get('zoom', 1) ** 2} pixels"
        drawn = "/".join(lines) + (f" x{row['zoom']}" if "zoom" in row else "")
        yield f"mask {drawn if len(drawn) <= 60 else size} at {row['at']}"
    if "keypoints" in row:
        yield f"keypoints {row['keypoints']}"


def row_text(row: Row, noun: str) -> str:
    flags = [flag for flag in ("difficult", "crowd") if row.get(flag)]
    details = [
        f"{key} {row[key]}" for key in ("score", "area", "ignore", "id", "image", "class") if key in row
    ]
    text = ", ".join([f"{' '.join([*flags, noun])} {', '.join(geometry(row))}", *details])
    step = " ".join(f"{key} {value:+g}" for key, value in row.get("step", {}).items())
    return text + (
        f", and {row['repeat'] - 1} more" + (f", each {step}" if step else " alike")
        if "repeat" in row
        else ""
    )


def map_lines(scene: Scene) -> Iterator[str]:
    """The true map beside the predicted one, in labels from 0, with a dot for the ignore label."""
    signs = dict([(None, "."), *((label, str(k)) for k, label in enumerate(sorted(scene.classes)))])
    yield f"classes: {len(scene.classes)}"
    for key, pair in [*maps(scene).items()][:3]:
        width, height = len(pair[0]), len(pair[0][0])
        yield f"image {key}, {width} x {height}" + ", true | predicted:" * (max(width, height) <= 16)
        for y in range(height) if max(width, height) <= 16 else ():
            yield "  " + " | ".join(" ".join(signs[column[y]] for column in side) for side in pair)
    if len(scene.images) > 3:
        yield f"... ({len(scene.images):,} images in all)"


def scene_lines(problem: Problem) -> list[str]:
    """The whole input, if it is small. Boxes are x1, y1, x2, y2."""
    scene = problem.scene
    if problem.form == "maps":
        return [*map_lines(scene)]
    if problem.task == "ap":
        curve = curve_of(problem)
        return [f"ranks {outcomes(curve)}, with {counted(curve.objects, 'object')} to find"]
    nouns = {"iou": ("a =", "b ="), "nms": ("", "box")}.get(problem.task, ("object", "detection"))
    lines = []
    sides: list[Sequence[Any]] = [scene.objects, scene.detections]
    for things, noun in zip(sides, nouns, strict=True):
        rows = [row_text(row, noun) for row in rows_of(things, problem)]
        lines += rows if len(rows) <= MOST_ROWS else [*rows[:3], f"... ({len(things):,} in all)", *rows[-3:]]
    for kind, listed, key in (("image", scene.images, "image"), ("class", scene.classes, "label")):
        used = {getattr(thing, key) for side in (scene.objects, scene.detections) for thing in side}
        if problem.task == "evaluate" and (unused := [name for name in listed if name not in used]):
            lines.append(f"{kind} {listing(unused, 3)}: listed, but without boxes")
    if coverage := scene.coverage:
        for says, cells in (("verified absent", coverage.negative), ("not exhaustive", coverage.partial)):
            lines += [f"class {c} in image {i}: {says}" for i, c in sorted(cells)[:MOST_ROWS]]
        lines += [f"class {c}: frequency {f}" for c, f in [*coverage.frequencies.items()][:MOST_ROWS]]
    conditions = {
        "no detections": not scene.detections,
        f"IoU threshold {written(problem.iou_threshold)}": problem.task in ("matching", "nms"),
        f"score threshold {problem.score_threshold}": problem.score_threshold is not None,
        f"without the key {listing(sorted(problem.omit))}": problem.omit,
        f"boxes as {problem.dtype}": problem.dtype,
    }
    return lines + [text for text, holds in conditions.items() if holds]


def example_lines(example: Example, run: Run) -> list[str]:
    problem, lines = example.problem, scene_lines(example.problem)
    one_pair = (
        problem.form != "maps"
        and problem.task in MATCHING
        and len(problem.scene.objects) == len(problem.scene.detections) == 1
    )
    if one_pair and (overlap := answer(Problem("iou", problem.scene), run.rules)["iou"][0][0]) not in (0, 1):
        measure = "OKS" if problem.form == "poses" else "IoU"
        lines[1] += f", {measure} {overlap if overlap.denominator < 1000 else number(overlap)}"
    if example.before:
        lines.append("after an earlier call with: " + "; ".join(scene_lines(example.before)[:3]))
    if not example.confirmed:
        lines.append("not reduced: a fresh process answers otherwise, so earlier calls or chance play a part")
    if example.error:
        return [*lines, f"error: {example.error}"]
    return [*lines, *contrasts(example.expected, example.actual, example.differing[:2], run.judge.tolerance)]


def figures_text(names: Sequence[str]) -> str:
    rest = [name for name in names if name not in COCO.figures]
    return listing(["COCO's twelve figures", *rest] if COCO.figures.keys() <= set(names) else names)


def counts(task: TaskCheck) -> dict[str, int]:
    """A hazard that is excused has not passed: it counts as skipped."""
    tally = Counter(trial.status for trial in task.run.trials)
    failed = tally["wrong"] + tally["crashed"]
    return {"passed": tally["passed"], "failed": failed, "skipped": task.run.skipped + tally["excused"]}


def headline(task: TaskCheck) -> str:
    run, tally = task.run, counts(task)
    evaluator = run.evaluator
    claim = " ".join([str(evaluator.rules), *(f"--without {feature}" for feature in evaluator.without)])
    verdict = f"CONFORMS to {claim}" if task.conforms else f"DIFFERS from {claim}"
    passed = f"{tally['passed']:,} of {counted(tally['passed'] + tally['failed'], 'case')} pass"
    if task.data and task.data.status == "differs" and not tally["failed"]:
        passed += ", but your data does not"
    compared = (
        f"Compared {figures_text(run.judge.names)}"
        if evaluator.task == "evaluate"
        else f"Task {evaluator.task}"
    )
    return f"{verdict}: {passed}. {compared}."


def scope_lines(task: TaskCheck) -> list[str]:
    run = task.run
    golden = sum(not trial.case.generated for trial in run.trials)
    tried = f"{counted(golden, 'golden case')} and {counted(len(run.trials) - golden, 'generated one')}"
    excused = sum(trial.status == "excused" for trial in run.trials)
    aside = [
        f"; {count:,} {what}"
        for count, what in ((excused, "of them excused"), (run.skipped, "more left out"))
        if count
    ]
    lines = [f"Scope: {tried}{''.join(aside)}. Tolerance {run.judge.tolerance:.3g}."]
    if chosen := free_choices(task):
        lines.append(f"Where the protocol leaves it free: {listing(chosen)}.")
    return lines + ([run.stopped] if run.stopped else [])


def free_choices(task: TaskCheck) -> list[str]:
    run = task.run
    if run.evaluator.task == "nms" and not run.rules.protocol.decay:
        tied = [t for t in run.trials if t.status == "passed" and "N5" in t.case.rules]
        listed_first = all(answer(t.problem, run.rules) == t.expected for t in tied)
        return [f"tied scores {'go' if listed_first else 'do not go'} as listed (N5)"] if tied else []
    free = ["strict_recall_points"] * (run.rules.base == "voc2007") + ["class_without_objects"] * (
        run.evaluator.task == "evaluate"
    )
    shown = run.rules.base.startswith("voc") and run.evaluator.task in ("evaluate", "ap")
    return [
        f"{name}={run.rules.value(name)}"
        for name in free
        if shown and name not in dict(run.evaluator.rules.settings)
    ]


def summary(diagnosis: Diagnosis) -> str:
    """What the findings amount to."""
    count, left = len(diagnosis.findings), diagnosis.unexplained
    rules = counted(count, "rule")
    if left:
        return (
            f"{rules} {'is' if count == 1 else 'are'} established, but not everything is explained."
            if count
            else ""
        )
    if not count:
        return "With that, no rule differs." if diagnosis.wiring else ""
    confirmed = (
        f", and {diagnosis.fresh} fresh scenes confirm {'it' if count == 1 else 'them'}"
        if diagnosis.fresh
        else ""
    )
    return f"{rules} {'explains' if count == 1 else 'explain'} every result{confirmed}."


def resemblance(diagnosis: Diagnosis) -> str:
    if not diagnosis.resembles:
        return ""
    base, settings = (
        diagnosis.resembles.base,
        [f"{name}={value}" for name, value in diagnosis.resembles.settings],
    )
    return f"This is {base}" + (
        f", except {listing(settings)}." if settings else f": check it with --protocol {base}."
    )


def finding_text(finding: Finding) -> str:
    mark = spec().rules[finding.rule].mark
    return finding.says + (
        f" (Only {mark} show this.)" if mark == "ties" else " (This is rounding.)" if mark else ""
    )


def unexplained_text(example: Example) -> str:
    state = " It depends on an earlier call, so the target keeps state." if example.before else ""
    return f"No known rule explains {counted(example.cases, 'result')}.{state}"


def invariant_lines(task: TaskCheck) -> list[str]:
    return [f"{INVARIANTS[name].says} changes the result ({case})." for name, case in task.invariants.items()]


def hazard_lines(task: TaskCheck) -> list[str]:
    """Those that were excused. With --strict they are failures like any other."""

    def outcome(trial: Trial) -> str:
        names = task.run.judge.differing(trial.expected, trial.reply.answer)
        return str(trial.reply.failure or next(contrasts(trial.expected, trial.reply.answer, names)))

    fitted = task.diagnosis.rules if task.diagnosis else task.run.rules
    excused = [
        trial
        for trial in task.run.trials
        if trial.status == "excused"
        and (trial.reply.failure or task.run.judge.wrong(trial.problem, fitted, trial.reply.answer))
    ]
    by_rule = grouped(excused, lambda trial: hazards(trial.problem, task.run.rules)[0])
    return [f"{rule}  {spec().rules[rule].title}: {outcome(by_rule[rule][0])}" for rule in sorted(by_rule)]


def effects(data: OwnData) -> dict[str, str]:
    """By setting, what each finding does to the user's own figure."""
    name, found = data.headline(), {}
    before = data.expected.get(name)
    for setting, figures in data.effects.items():
        after = figures.get(name)
        if same(before, after, 1e-9):
            found[setting] = "no change"
        else:
            numeric = isinstance(before, Fraction) and isinstance(after, Fraction)
            found[setting] = f"{name} {float(after - before):+.6f}" if numeric else f"{name} changes"  # type: ignore[operator]
        before = after
    return found


def close_call_text(call: CloseCall) -> str:
    detection = call.detection
    what = {
        "threshold": "IoU {} is at the threshold {}",
        "rival": "IoU {} ties with a rival's {}",
        "size": "area {} is at the limit {}",
    }
    where = f"image {detection.image}, class {detection.label}, score {detection.score:g}"
    return f"{where}: {what[call.kind].format(repr(call.value), number(call.limit))}"


def data_lines(data: OwnData) -> list[str]:
    scene, name, (actual, failure) = data.problem.scene, data.headline(), data.reply
    parts = {"image": scene.images, "object": scene.objects, "detection": scene.detections}
    size = ", ".join(counted(len(part), noun) for noun, part in parts.items())
    contrast = f"the target fails: {failure}" if failure else next(contrasts(data.expected, actual, [name]))
    lines = {
        "agrees": [f"Your data agrees ({size}): {name} {number(data.expected[name])}."],
        "rounding": [f"Your data agrees but for rounding ({size}). {contrast}."],
        "ties": [f"Your data agrees for some order of its tied scores ({size}). {contrast}."],
        "differs": [f"Your data differs ({size}). {contrast}."],
    }[data.status]
    if data.status == "differs" and not failure:
        fitted = [data.expected, *data.effects.values()][-1]
        rest = next(contrasts(fitted, actual, data.judge.differing(fitted, actual) or [name]))
        if data.explained or data.effects:
            lines.append(
                "  The findings explain all of it."
                if data.explained
                else f"  Left unexplained, after the findings: {rest}."
            )
    if calls := data.close_calls:
        lines.append(f"  {counted(len(calls), 'decision')} too close to call in floating point:")
        lines += [f"    {close_call_text(call)}" for call in calls[: 10 if data.status == "rounding" else 2]]
    return lines + [f"  {note}" for note in data.loaded.notes]


def next_steps(task: TaskCheck) -> list[tuple[str, str]]:
    diagnosis = task.diagnosis
    if not (diagnosis and diagnosis.findings):
        return []
    keep = [f"--set {shlex.quote(setting)}" for setting in settings_of(task)]
    return [
        ("Read a rule", f"detoracle explain {diagnosis.findings[0].rule}"),
        (
            "Keep this" if len(keep) == 1 else "Keep these",
            "add " * bool(task.run.evaluator.rules.settings) + " ".join(keep),
        ),
    ]
