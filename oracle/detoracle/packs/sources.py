"""Packs from what exists: case files, the shipped corpus, and the user's own data."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from operator import attrgetter

from detoracle.checking.check import verify_cases
from detoracle.departures import SETTINGS
from detoracle.errors import InputError
from detoracle.formats.cases import Case
from detoracle.formats.data import Loaded
from detoracle.grouping import group_by
from detoracle.packs.choose import require_count, take_distinct
from detoracle.packs.guards import Entry, Unguarded, describe_case
from detoracle.packs.request import GRID, PackRequest
from detoracle.problem import Problem
from detoracle.progress import Progress, silent
from detoracle.reference.scene import Scene
from detoracle.suite.plan import list_golden_cases
from detoracle.suite.reduce import renumber_classes, renumber_images
from detoracle.tasks import TASKS, find_evaluate, list_decisions

CUTS = 10
MOST_PIECES, CANDIDATES = 3000, 3
MOST_BOXES = 20  # On each side of a piece.
MOST_RULES = 3  # That one case is about. More would keep it large.

LeftOut = dict[str, str]  # By case, why.


def copy_cases(
    cases: Sequence[Case], request: PackRequest, fair_only: bool = False
) -> tuple[list[Entry], LeftOut]:
    """The cases that the format can hold, and why each other is left out. An unfair one gets a caution."""
    entries, left_out = [], {}
    for case in verify_cases(cases):
        if case.conversions or not request.concerns(case.rules):
            continue
        held = request.carry(case.problem)
        fair = held and replace(request, task=case.problem.task).keep_if_fair(held)
        flaw = None if fair else f"has {fair.reason}"
        if not held or (flaw and fair_only):
            left_out[case.name] = flaw or ""
        else:
            # What was written about the case stays. Its other answers do, unless its rows have moved.
            words = "" if case.generated else case.derivation
            expect = {} if request.is_native else case.expect
            copy = replace(case, problem=held, derivation=words, expect=expect)
            entries.append(Entry(copy, [describe_case(case)], flaw))
    if not entries:
        why = "".join(f" {name} {reason}." for name, reason in islice(left_out.items(), 1))
        raise InputError(f"No case is left to write.{why}")
    return entries, left_out


def export_corpus(request: PackRequest) -> tuple[list[Entry], LeftOut]:
    """The fair shipped cases, and those left out. Those about the recall grid stay in, as in a check."""
    cases = [
        case for case in list_golden_cases(request.task, request.variant) if request.concerns(case.rules)
    ]
    every = tuple({rule for case in cases for rule in case.rules} | {SETTINGS[GRID].rule})
    entries, left_out = copy_cases(cases, replace(request, aims=every), fair_only=True)
    flat = [
        entry._replace(case=replace(entry.case, name=entry.case.name.replace("/", "-"))) for entry in entries
    ]
    return flat, left_out


def split_data(scene: Scene, request: PackRequest) -> Iterator[Problem]:
    """Whole images if they are small, else one class of each: in random order, with new ids and names."""
    objects = group_by(scene.objects, attrgetter("image"))
    detections = group_by(scene.detections, attrgetter("image"))
    rng, images = request.seed_random("pieces"), sorted(objects.keys() & detections.keys())
    for image in rng.sample(images, len(images)):
        labels = sorted({o.label for o in objects[image]} | {d.label for d in detections[image]})
        whole = len(objects[image]) + len(detections[image]) <= MOST_BOXES
        for kept in [labels] if whole else [[label] for label in labels]:
            wanted = [replace(o, id=None) for o in objects[image] if o.label in kept][:MOST_BOXES]
            found = [d if d.shape else replace(d, area=None) for d in detections[image] if d.label in kept]
            best = set(sorted(found, key=lambda d: -d.score)[:MOST_BOXES])
            if wanted and found:
                listed = {image: scene.images[image]}, dict.fromkeys(kept, "")
                confident = [d for d in found if d in best]
                piece = Problem("evaluate", Scene(*listed, wanted, confident, scene.coverage))
                yield TASKS[request.task].pose_scene(renumber_classes(renumber_images(piece)).scene, rng)


def reduce_pieces(scene: Scene, request: PackRequest) -> Iterator[Entry | None]:
    """Pieces are grouped by the rules that decide in them, and the groups take turns, the richest first."""

    def list_deciding_rules(problem: Problem) -> tuple[Hashable, ...]:
        """The rules, and whether the piece has several classes."""
        rules = {decision.rule for decision in list_decisions(problem, request.variant)}
        return *sorted(rules), len(problem.scene.classes) > 1

    pieces = islice(split_data(scene, request), MOST_PIECES)
    groups = sorted(group_by(pieces, list_deciding_rules).items(), key=lambda group: -len(group[0]))
    turns = zip_longest(*(group for _, group in groups))
    fair = (held for turn in turns for piece in turn if piece and (held := request.admit(piece)))
    unguarded = Unguarded(request)
    while batch := list(islice(fair, CANDIDATES)):
        # Once the data shows nothing new, it may show the same again in other ways.
        yield unguarded.choose_best(batch, MOST_RULES) or Unguarded(request).choose_best(batch, MOST_RULES)


def cut_cases(
    data: Loaded, request: PackRequest, count: int | None, progress: Progress = silent
) -> list[Entry]:
    if not find_evaluate(request.variant.protocol).is_matched:
        raise InputError(
            f"Under {request.variant.base}, cases cannot be cut from your data. Leave out --gt and --dt."
        )
    if not data.in_pixels:
        raise InputError("Cases need boxes in pixels: give the image sizes with --sizes.")
    entries = take_distinct(reduce_pieces(data.problem.scene, request), count or CUTS, progress)
    if not entries:
        raise InputError("No image of this data has an object and a detection that make a fair case.")
    return require_count(count or len(entries), entries)
