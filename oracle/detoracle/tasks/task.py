"""What the record of a task says."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from random import Random
from typing import Any, NamedTuple

from detoracle.departures.setting import Oracle
from detoracle.departures.variant import Variant
from detoracle.problem import Answer, Problem, Skipped, TaskName
from detoracle.reference.scene import Detection, Object, Scene

from .close_calls import CloseCall
from .trace import Prepared, number_detections
from .wiring import Wiring


class Call(NamedTuple):
    """One question to a target."""

    problem: Problem
    variant: Variant  # What the target claims to compute.
    names: Collection[str]  # The inputs that it asks for.
    wiring: Wiring


def merge_images(scene: Scene) -> tuple[list[Object], list[Detection]]:
    """The boxes of a few images, or else of the first object's, in one image. Objects lose their class."""
    images = scene.images if len(scene.images) < 4 else {obj.image for obj in scene.objects[:1]}
    objects = [Object(1, 1, obj.box, shape=obj.shape) for obj in scene.objects if obj.image in images]
    return objects, [replace(d, image=1) for d in scene.detections if d.image in images]


class Task(ABC):
    name: TaskName
    inputs: tuple[str, ...]  # What a target can ask for. harness/inputs.py writes them.
    plain_inputs: tuple[str, ...]  # Those that carry a problem in a report or a pack.
    result: str  # The name of the one result in an answer, unless `list_results` has several.
    result_source = ""  # Python that makes a flat array of a target's `result`, unless that has figures.
    class_figure = "AP"  # What `per_class` holds.
    headline = ""  # What the mean of `list_headline` is called, unless that is a figure.
    main_figure = ""  # The one that people quote, if that is not the first.
    is_by_class = False  # Whether the official tool has only each class's figures, and the mean is ours.
    nouns = ("object", "detection")
    is_data_set = False  # Whether an input has many images, with flags, and an answer has figures.
    has_objects = True
    has_classes = False
    has_scores = True
    has_hazards = True
    is_matched = False  # Whether detections take objects, so that each has an outcome.
    is_curve = False  # Whether an input is no more than a ranking of hits and false positives.
    has_free_ties = False  # N5: whether any order of tied scores will do.
    thresholds: tuple[str, ...] = ()  # If an input has an IoU threshold of its own, those to draw from.
    half_roundings = 4  # In half precision, by how many epsilons a sound result may be off.
    least_threshold = Fraction(1, 10**9)

    def list_results(self, oracle: Oracle) -> list[str]:
        """The names that an answer can have."""
        return [self.result]

    @abstractmethod
    def pose_scene(self, scene: Scene, rng: Random) -> Problem:
        """A problem of this task, from a scene that was made to be evaluated."""

    def pose_boxes(self, scene: Scene, rng: Random) -> Problem:
        """A problem of these very boxes, at a random one of the task's IoU thresholds."""
        return Problem(self.name, scene, Fraction(rng.choice(self.thresholds or ["0.5"])))

    def check_input(self, problem: Problem) -> Problem | Skipped:
        """The problem, if the task is defined on it."""
        return problem

    def restrict_input(self, problem: Problem, names: Collection[str]) -> Problem | Skipped:
        """The problem without what a target cannot know from these inputs."""
        return problem if "score_threshold" in names else replace(problem, score_threshold=None)

    def list_hazards(self, problem: Problem) -> list[str]:
        """The hazard rules that an input falls under for this task alone."""
        return []

    def list_free_settings(self, variant: Variant) -> dict[str, list[str]]:
        """By setting, the known answers to what is unspecified, unless the user has chosen. Ours is first."""
        return {}

    def find_close_calls(self, problem: Problem, oracle: Oracle) -> list[CloseCall]:
        return []

    def prepare_problem(self, problem: Problem, oracle: Oracle) -> Prepared:
        """The problem as the oracle's single steps take it."""
        threshold = -inf if problem.score_threshold is None else problem.score_threshold
        scene = oracle.prepare(number_detections(problem.scene), self.name)
        return Prepared(scene, oracle, oracle.find_least_score(threshold))

    @abstractmethod
    def compute_answer(self, problem: Problem, oracle: Oracle, names: Collection[str]) -> Answer:
        """The oracle's answer. Where there are several results, only the named ones."""

    def expect_answer(
        self, problem: Problem, oracle: Oracle, names: Collection[str], actual: Answer
    ) -> Answer:
        """Of the right answers, the one to hold this actual answer to."""
        return self.compute_answer(problem, oracle, names)

    def list_headline(self, problem: Problem, result: Any) -> list[Any]:
        """The numbers in a result whose mean a finding's cost is measured on."""
        return result if isinstance(result, list) else [result]

    def sort_answer(self, answer: Answer) -> Answer:
        """A case file's answer in the order in which answers are compared."""
        return answer

    def find_slack(self, oracle: Oracle) -> float:
        """How far a case file's answer may be off, because the right one cannot be written exactly."""
        return 0

    def ask_target(self, call: Call, ask: Callable[[Problem], Answer]) -> Answer:
        """The target's answer, from as many calls as its inputs make necessary."""
        return ask(call.problem)

    @abstractmethod
    def parse_result(self, result: Any, call: Call) -> Answer:
        """What a target returned, as an answer. Raises Failure if it cannot be read."""

    def describe_scene(self, problem: Problem) -> list[str]:
        """The input in words, if a list of its rows would not show it."""
        return []

    @abstractmethod
    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        """The oracle's working, in lines of text."""
