"""JUnit XML, which CI servers read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from detoracle.checking.check import Check, TaskCheck
from detoracle.report import words
from detoracle.report.terminal import list_paragraphs
from detoracle.report.text import paragraphs, printable

TAGS = {"wrong": "failure", "crashed": "error", "excused": "skipped"}


class Test(NamedTuple):
    name: str
    tag: str | None = None  # failure, error or skipped
    message: str = ""
    details: str = ""


def write_suites(suites: Mapping[str, Iterable[Test]], signature: str) -> str:
    root = Element("testsuites", name="detoracle")
    for name, each in suites.items():
        tests = list(each)
        tags = Counter(test.tag for test in tests)
        totals = {
            "tests": len(tests),
            "failures": tags["failure"],
            "errors": tags["error"],
            "skipped": tags["skipped"],
        }
        suite = SubElement(root, "testsuite", {"name": name} | {key: str(n) for key, n in totals.items()})
        SubElement(SubElement(suite, "properties"), "property", name="signature", value=printable(signature))
        for test in tests:
            case = SubElement(suite, "testcase", classname=f"detoracle.{name}", name=printable(test.name))
            if test.tag:
                SubElement(case, test.tag, message=printable(test.message)).text = printable(test.details)
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=False) + "\n"


def list_tests(task: TaskCheck) -> Iterator[Test]:
    tag = "failure" if not task.conforms else "skipped" if task.run.quick else None
    yield Test("verdict", tag, words.write_verdict(task), paragraphs(list_paragraphs(task, verbose=True)))
    for run, trial in ((each, trial) for each in task.runs for trial in each.trials):
        actual, failure, *_ = trial.reply
        names = [] if trial.status == "passed" else run.judge.differing(trial.expected, actual)
        message = str(failure or "; ".join(words.contrast_results(trial.expected, actual, names, run)))
        yield Test(trial.case.name, TAGS.get(trial.status), message, trial.case.title)
    if task.data:
        lines = words.describe_own_data(task.data)
        yield Test(
            "your data", "failure" if task.data.status == "differs" else None, lines[0], paragraphs([lines])
        )


def write_junit(check: Check) -> str:
    return write_suites({task.run.evaluator.task: list_tests(task) for task in check.tasks}, check.signature)
