"""The spec and its cases, for reading."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import wrap

from detoracle.departures.setting import Setting
from detoracle.departures.variant import Variant, find_oracle
from detoracle.errors import InputError
from detoracle.formats.cases import Case
from detoracle.geometry import find_geometry
from detoracle.reference.beyond import PROTOCOLS
from detoracle.report.scenes import describe_problem
from detoracle.report.text import indent, paragraphs, table
from detoracle.spec import Rule, find_rules_in_code, settings_of, spec
from detoracle.suite.corpus import load_corpus
from detoracle.tasks import fit_problem, write_derivation
from detoracle.tasks.derivation import write_value
from detoracle.wording import count_noun


def describe_authority(rule: Rule) -> str:
    return rule.authority + (f"; under VOC, {rule.voc_authority}" if rule.voc_authority else "")


def list_choices(setting: Setting) -> dict[str, str]:
    oracles = {name: find_oracle(name) for name in PROTOCOLS}
    return {name: setting.read_value(oracle) for name, oracle in oracles.items() if setting.suits(oracle)}


def list_values(setting: Setting) -> list[tuple[str, str]]:
    """Each value with what it says. An open form is shown by an example, where there is one."""
    named = [(value, option.says) for value, option in setting.named.items()]
    if other := setting.other:
        example = "".join(f"{value}: {setting.find_option(value).says}" for value in other.examples[-1:])
        named.append((f"<{other.form}>", example))
    return named


def find_cases(rule: str) -> list[Case]:
    """The cases that are about a rule; failing that, those that touch it."""
    return [case for case in load_corpus() if rule in case.rules[:1]] or [
        c for c in load_corpus() if rule in c.rules
    ]


def describe_rule(number: str) -> str:
    rule = spec().rules[number]
    parts = [[f"{number}  {rule.title}", f"Authority: {describe_authority(rule)}"], wrap(rule.text, 100)]
    for setting in settings_of(number):
        chosen = "; ".join(f"{name}: {value}" for name, value in list_choices(setting).items())
        parts.append([f"--set {setting.name}=  ({chosen})", *indent(table(list_values(setting)))])
    parts.append(["Cases:", *indent(table([(case.name, case.title) for case in find_cases(number)]))])
    return paragraphs(parts)


def is_other_kind(variant: Variant) -> bool:
    """Whether boxes mean something else under this variant than things to match."""
    return bool(variant.list_other_functions()) or not find_geometry(variant.protocol).has_instances


def describe_case(case: Case, variant: Variant) -> str:
    """A case with the oracle's working: under its own protocol, if this variant cannot take its input."""
    own = [*case.expect] if all(map(is_other_kind, case.expect)) and not is_other_kind(variant) else []
    takers = (
        each for each in (*own, variant, *case.expect) if fit_problem(case.problem, each.protocol, own=False)
    )
    if not (taker := next(takers, None)):
        raise InputError(f"{variant.base} cannot take the input of {case.name}. Give another --protocol.")
    variant, case = taker, replace(case, problem=replace(case.problem, geometry=taker.protocol.geometry))
    parts = [
        [
            f"{case.name}: {case.title}".rstrip(": "),
            *([f"Rules: {', '.join(case.rules)}"] if case.rules else []),
        ]
    ]
    if case.conversions:
        parts.append(table([(form, write_value([*box])) for form, box in case.conversions.same.items()]))
    else:
        parts.append(
            ["Input (boxes are x1, y1, x2, y2; counted from 0):", *indent(describe_problem(case.problem))]
        )
        parts.append([f"Under {variant}:", *indent(write_derivation(case.problem, variant).splitlines())])
    if case.derivation and not case.generated:
        parts.append(["Derivation:", *indent(case.derivation.splitlines())])
    expected = [f"{claim}: {write_value(answer)}" for claim, answer in case.expect.items()]
    return paragraphs([*parts, ["Expected:", *indent(expected)] if expected else []])


def spec_page() -> str:
    """The text of docs/spec.md."""
    places = find_rules_in_code()

    def lines() -> Iterator[str]:
        yield "# The spec\n"
        yield (
            "Each rule has an [authority](verdicts.md#authorities), "
            "the code that implements it, and cases that show it. "
            "Where protocols decide a rule differently, a table gives each one's choice; "
            "[settings.md](settings.md) has every other value. "
            "This page is made from `oracle/detoracle/spec.toml`.\n"
        )
        for letter, section in spec().sections.items():
            yield f"## {section}\n"
            for number, rule in spec().rules.items():
                if number[0] == letter:
                    yield f"### {number}. {rule.title}\n\n{rule.text}\n"
                    if split := [s for s in settings_of(number) if len(set(list_choices(s).values())) > 1]:
                        yield f"| Setting | {' | '.join(PROTOCOLS)} |\n|---|{'---|' * len(PROTOCOLS)}"
                        yield "".join(
                            f"| `{s.name}` | {' | '.join(list_choices(s).get(p, '') for p in PROTOCOLS)} |\n"
                            for s in split
                        )
                    links = [
                        f"[{case.name.partition('/')[2]}](../cases/{case.name}.yaml)"
                        for case in find_cases(number)
                    ]
                    code = ", ".join(
                        f"[`{place.name}`](../oracle/detoracle/{place.path}#L{place.line})"
                        for place in places[number]
                    )
                    yield f"Authority: {describe_authority(rule)}." + (f" Code: {code}.\n" if code else "\n")
                    yield f"<details><summary>{count_noun(len(links), 'case')}</summary>\n"
                    yield f"{', '.join(links)}\n\n</details>\n"

    return "\n".join(lines())


def settings_page() -> str:
    """docs/settings.md"""
    lines = [
        "# Settings\n",
        "Everything that `--set NAME=VALUE` takes, and that a diagnosis can name.",
        "The value of COCO, or of the first protocol that has the setting, is in bold; "
        "a number is in [the spec](spec.md).",
        "This page is made from `oracle/detoracle/departures/`.\n",
        "| Rule | Name | Value | Meaning |\n|---|---|---|---|",
    ]
    for number in spec().rules:
        for setting in settings_of(number):
            usual = next(iter(list_choices(setting).values()))
            for k, (value, says) in enumerate(list_values(setting)):
                cell = f"**`{value}`**" if value == usual else f"`{value}`"
                head = f"{number} | `{setting.name}`" if k == 0 else " | "
                lines.append(f"| {head} | {cell} | {says} |")
    return "\n".join(lines) + "\n"
