"""`explain`, `list` and `init`: the commands that run no evaluator."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from detoracle.cli import options as o
from detoracle.cli.output import say
from detoracle.errors import InputError, refuse_unknown
from detoracle.report.text import paragraphs, table


@click.command()
@click.argument("name", metavar="RULE|CASE")
@o.VARIANT
def explain(name: str, **given: Any) -> None:
    """Print a rule, or walk through a case rank by rank.

    Give a rule or setting, a case's name, or a case file.
    """
    from detoracle.departures import SETTINGS
    from detoracle.formats.cases import read_case
    from detoracle.report.explain import describe_case, describe_rule
    from detoracle.spec import spec
    from detoracle.suite.corpus import load_corpus
    from detoracle.suite.plan import SCENES, build_suite

    variant, setting = o.read_variant(given), SETTINGS.get(name.partition("=")[0].lower())
    if (number := setting.rule if setting else name.upper()) in spec().rules:
        return say(describe_rule(number))
    if name.lower().endswith((".yaml", ".yml")):
        return say(describe_case(read_case(Path(name), Path(name).stem), variant))
    named = {key: case for case in load_corpus() for key in (case.name.rpartition("/")[2], case.name)}
    if "/" in name and name not in named:
        named |= {case.name: case for case in build_suite("evaluate", variant, SCENES)}
    if name not in named:
        where = "See `detoracle list rules` and `detoracle list cases`"
        raise refuse_unknown("rule or case", name, [*spec().rules, *named], where)
    return say(describe_case(named[name], variant))


@click.command("list")
@click.argument("what", metavar="adapters|protocols|rules|cases|features|inputs")
@click.option("--protocol", metavar="NAME", help="Only this protocol's cases.")
def list_known(what: str, protocol: str | None) -> None:
    """List what detoracle knows."""
    from detoracle.departures import SETTINGS
    from detoracle.departures.variant import Variant
    from detoracle.harness.adapters import adapters
    from detoracle.reference.beyond import PROTOCOLS
    from detoracle.report.explain import list_choices
    from detoracle.spec import settings_of, spec
    from detoracle.suite.corpus import load_corpus
    from detoracle.suite.features import FEATURES
    from detoracle.tasks import TASKS

    base = protocol and Variant.parse(protocol).base
    choices = {name: list_choices(setting) for name, setting in SETTINGS.items()}
    split = {name: chosen for name, chosen in choices.items() if len(set(chosen.values())) > 1}
    tables: dict[str, Callable[[], Sequence[Sequence[str]]]] = {
        "adapters": lambda: [
            (n, f"from {a.oldest}", " ".join(a.tasks), " ".join(f"--without {f}" for f in a.without))
            for n, a in adapters().items()
        ],
        "protocols": lambda: [
            ("", *PROTOCOLS),
            *((name, *(c.get(p, "")[:16] for p in PROTOCOLS)) for name, c in split.items()),
        ],
        "rules": lambda: [
            (n, r.title, " ".join(s.name for s in settings_of(n))) for n, r in spec().rules.items()
        ],
        "cases": lambda: [
            (c.name, c.title) for c in load_corpus() if not base or any(r.base == base for r in c.expect)
        ],
        "features": lambda: [(name, feature.means) for name, feature in FEATURES.items()],
        "inputs": lambda: [(name, " ".join(task.inputs)) for name, task in TASKS.items()],
    }
    if what.lower() not in tables:
        raise refuse_unknown("list of", what, tables)
    say("\n".join(table(tables[what.lower()]())))


@click.command()
@click.argument("file", type=Path, default="detoracle_glue.py")
@o.TASK
@click.option("--class", "as_class", is_flag=True, help="Write a class with update and compute.")
def init(file: Path, task: str | None, as_class: bool) -> None:
    """Write starter glue that runs, to connect your own evaluator."""
    from detoracle.formats.files import write_files
    from detoracle.resources import shipped
    from detoracle.tasks import TASKS, parse_task

    task = parse_task(task) or "evaluate"
    if as_class and not TASKS[task].is_data_set:
        raise InputError(f"--class is for the task evaluate, not {task}.")
    starter, name = ("class", "Metric") if as_class else (task, task)
    if file.exists():
        raise InputError(f"{file} exists already. Name another file.")
    if file.suffix != ".py":
        raise InputError(f"{file}: the name must end in .py.")
    write_files({file: (shipped("adapters") / "starters" / f"{starter}_glue.py").read_bytes()})
    target = f"{'./' if str(file).startswith('-') else ''}{file}:{name}"  # Or it would be read as an option.
    advice = f"Wrote {file}. Put a call to your own code in it, then run:"
    say(paragraphs([[advice, f"  detoracle check {shlex.quote(target)}"]]))
