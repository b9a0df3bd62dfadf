"""What changed from one check to the next, under `--watch`."""

from detoracle.checking.check import Check
from detoracle.report.entries import list_entries
from detoracle.report.phrases import join_words


def list_faults(check: Check) -> list[str]:
    """A name for each thing that fails, which stays the same while its cause does."""
    return [
        f"{entry.name} in {task.run.evaluator.task}" if check.tasks[1:] else entry.name
        for task in check.tasks
        for entry in list_entries(task)
        if entry.name
    ]


def compare_rounds(before: Check, after: Check) -> list[str]:
    old, new = (dict.fromkeys(list_faults(check)) for check in (before, after))
    groups = {
        "Fixed": [fault for fault in old if fault not in new],
        "New": [fault for fault in new if fault not in old],
        "Left": [fault for fault in new if fault in old],
    }
    return [
        f"{label + ':':7}{join_words(faults) if faults else 'nothing'}" for label, faults in groups.items()
    ]
