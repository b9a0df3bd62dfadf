"""Whether a setting is proven: by an input that needs it, and by variations of that input."""

from dataclasses import replace
from functools import partial
from random import Random

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import apply_change, list_departures, revert_setting
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import SMALL, Evidence, Observation
from detoracle.problem import Problem
from detoracle.reference.scene import Detection, Object
from detoracle.tasks import find_close_calls

VARIATIONS = 24  # Most variations do not need the finding, so it takes many to meet a few that do.
LEAST_CONFIRMATIONS = 3  # One agreement can be chance, and three hardly.


def is_proof(evidence: Evidence, seen: Observation, variant: Variant, without: Variant) -> bool:
    """Whether some figure of this answer agrees with the variant, and does not without the finding."""
    wrong = evidence.list_unexplained(without, seen)
    return any(not evidence.list_wrong(variant, seen, [name], as_proof=True) for name in wrong)


def find_proofs(evidence: Evidence, variant: Variant, without: Variant, most: int) -> list[Observation]:
    """The smallest proofs in the first place that has any. Those that the claim explains too come last."""
    names, answers = list_departures(variant, without), evidence.list_usable()
    probes = {seen for name in names for seen in evidence.probes_of.get(name, ())}
    rules = {SETTINGS[name].rule for name in names}
    likely = [seen for seen in answers if seen in probes or rules.intersection(seen.case.rules)]
    is_suspect = partial(evidence.list_unexplained, evidence.claim)
    for place, wanted in ((filter(is_suspect, likely), most), (filter(is_suspect, answers), 1), (answers, 1)):
        proofs: list[Observation] = []
        for seen in place:
            # A large input is costly to score, and no better than a proof of half its size.
            if len(proofs) == wanted or (proofs and seen.size > max(SMALL, 2 * proofs[0].size)):
                break
            proofs += [seen] if is_proof(evidence, seen, variant, without) else []
        if proofs:
            return proofs
    return []


def vary_proof(problem: Problem, rng: Random) -> Problem:
    """The problem with some wider boxes, objects and classes in any order, and more hits or misses."""
    scene, step = problem.scene, rng.choice([0, 0, 0.25, 1])

    def resize(thing: Object | Detection) -> Object | Detection:
        if thing.shape or rng.random() < 0.5:
            return thing
        return replace(thing, box=thing.box._replace(width=thing.box.width + step * rng.randint(0, 3)))

    objects, detections = [*map(resize, scene.objects)], [*map(resize, scene.detections)]
    for model in [d for d in scene.detections if not d.shape][:1] * rng.randint(0, 2):
        box = model.box._replace(x=model.box.x + (model.box.width + 8) * rng.randint(2, 9))
        detections.append(replace(model, box=box, score=rng.uniform(0.6, 0.99)))
        objects += [Object(model.image, model.label, box)] if scene.objects and rng.random() < 0.7 else []
    objects = rng.sample(objects, len(objects))
    if len(scene.classes) > 1 and not scene.coverage and scene.confusions is None:
        labels = dict(zip(scene.classes, rng.sample([*scene.classes], len(scene.classes)), strict=True))
        objects = [replace(obj, label=labels.get(obj.label, obj.label)) for obj in objects]
        detections = [replace(d, label=labels.get(d.label, d.label)) for d in detections]
    return problem.with_scene(objects=objects, detections=detections)


def count_confirmations(
    evidence: Evidence, variant: Variant, without: Variant, proof: Observation
) -> int | None:
    """On how many variations of a proof the finding matters. None if the evaluator departs from it on any."""
    rng, confirmations = Random(0), 0
    wrong = evidence.list_unexplained(without, proof)
    names = [name for name in wrong if not evidence.list_wrong(variant, proof, [name])][:1]
    for _ in range(VARIATIONS):
        seen = evidence.ask(vary_proof(proof.problem, rng))
        if seen and not find_close_calls(seen.problem, variant.protocol):
            with_it, without_it = (evidence.predict(each, seen, names) for each in (variant, without))
            if evidence.list_differing(with_it, without_it):
                if evidence.list_wrong(variant, seen, names):
                    return None
                confirmations += 1
        if confirmations == (LEAST_CONFIRMATIONS if proof.size > SMALL else VARIATIONS):
            break
    return confirmations


def drop_unproven(evidence: Evidence, variant: Variant, measured: Variant) -> Variant:
    """The variant without the settings that no input needs.

    While anything is unexplained, one that the search added may only resemble the cause, so it is tested.
    A proof may rest on a setting that is dropped after it, so those that stay are then tested again.
    """
    given = variant
    for name in reversed(list_departures(variant, evidence.claim)):
        if not (without := revert_setting(variant, evidence.claim, name)):
            continue
        if not (proofs := find_proofs(evidence, variant, without, 2)):  # One alone may not survive varying.
            variant = without
        elif variant.value(name) not in (measured.value(name), "any") and not evidence.is_explained(variant):
            counts = [count_confirmations(evidence, variant, without, proof) for proof in proofs]
            if None in counts or sum(filter(None, counts)) < LEAST_CONFIRMATIONS:
                variant = apply_change(without, {name: measured.value(name)}) or without
    return variant if variant == given else drop_unproven(evidence, variant, measured)
