"""Mutation testing: make each small change to the oracle, and list those that no golden case notices.

    python benchmarks/mutation.py [FILE ...]

A file is named by its path under reference/. The source files are not changed. It needs a Unix.
"""

import ast
import re
import signal
import sys
from collections import defaultdict
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from unittest.mock import patch

ROOT = Path(__file__).resolve().parents[1]
REFERENCE = ROOT / "oracle" / "detoracle" / "reference"
CPU_SECONDS = 15  # For one mutant. All the cases take about three.
RULE = re.compile(r"\b[A-Z]\d\b")

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list", "reversed": "list"}
UNMUTATED_FIELDS = ("annotation", "returns", "decorator_list")


def list_replacements(node):
    """The nodes that may stand in this one's place."""

    def copy(**changes):
        return type(node)(**dict(ast.iter_fields(node)) | changes)

    match node:
        case ast.Constant(bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(int(value) | float(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.Name(name) if name in NAMES:
            return [copy(id=NAMES[name])]
        case ast.UnaryOp():
            return [node.operand]
        case ast.BinOp():
            return [copy(op=other()) for other in OPERATORS.get(type(node.op), [])]
        case ast.BoolOp():
            return [copy(op=other()) for other in OPERATORS[type(node.op)]] + node.values
        case ast.Compare(ops=ops):
            others = [(k, other()) for k, op in enumerate(ops) for other in OPERATORS[type(op)]]
            return [copy(ops=[*ops[:k], other, *ops[k + 1 :]]) for k, other in others]
        case ast.If() | ast.IfExp():
            return [copy(test=ast.Constant(value)) for value in (True, False)]
        case ast.comprehension(ifs=[_, *_]):
            return [copy(ifs=[])]
        case ast.AugAssign() | ast.Delete() | ast.Continue() | ast.Expr(ast.Call()):
            return [ast.Pass()]
    return []


def list_mutants(node):
    """Each (copy of this tree with one change, the old part, the new part)."""
    for new in list_replacements(node):
        yield new, node, new
    fields = dict(ast.iter_fields(node))
    for name, value in fields.items():
        children = value if isinstance(value, list) else [value]
        for k, child in enumerate(children):
            if isinstance(child, ast.AST) and name not in UNMUTATED_FIELDS:
                for changed, old, new in list_mutants(child):
                    field = [*value[:k], changed, *value[k + 1 :]] if isinstance(value, list) else changed
                    yield ast.copy_location(type(node)(**fields | {name: field}), node), old, new


def load_checker():
    """A function that asserts that the oracle, imported afresh, agrees with a case file."""
    for name in [name for name in sys.modules if name.partition(".")[0] in ("detoracle", "tests")]:
        del sys.modules[name]
    plain, reader = import_module("tests.plain"), import_module("detoracle.formats.cases")
    return lambda case: plain.assert_reference_agrees(reader.read_case(case, case.stem))


def find_callers(cases):
    """By (file, line), the cases that call the function which holds that line. All must pass."""
    check, callers = load_checker(), defaultdict(set)
    for case in cases:
        called = set()
        sys.settrace(lambda frame, *_, called=called: called.add(frame.f_code))
        check(case)
        sys.settrace(None)
        for code in called:
            if code.co_filename.startswith(str(REFERENCE)) and not code.co_name.startswith("<"):
                for _, _, line in code.co_lines():
                    callers[Path(code.co_filename), line].add(case)
    return callers


def find_killer(path, tree, cases):
    """The first case that fails when this file holds this code, or None. A crash or a hang is a failure."""
    code, get_code = compile(ast.unparse(tree), path, "exec"), SourceFileLoader.get_code

    def get_mutated_code(loader, name):
        return code if Path(loader.path) == path else get_code(loader, name)

    case = cases[0]
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        with patch.object(SourceFileLoader, "get_code", get_mutated_code):
            check = load_checker()
        for case in cases:
            check(case)
    except Exception:
        return case
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def raise_timeout(*_):
    raise TimeoutError


def describe(node):
    return ast.unparse(node).strip().splitlines()[0][:90]


def main(names):
    sys.path[:0] = [str(ROOT / "oracle"), str(ROOT)]
    sys.dont_write_bytecode = False  # Or each mutant compiles the whole package afresh.
    signal.signal(signal.SIGVTALRM, raise_timeout)
    cases = sorted((ROOT / "cases").rglob("*.yaml"))
    callers = find_callers(cases)
    for path in [REFERENCE / name for name in names] or sorted(REFERENCE.rglob("*.py")):
        name, source = path.relative_to(REFERENCE), path.read_text("utf-8")
        # First come the cases about the rules that this file names, and later the latest killers.
        rules = set(RULE.findall(source))
        cases.sort(
            key=lambda case: RULE.search(case.read_text("utf-8").partition("rules:")[2])[0] not in rules
        )
        if find_killer(path, ast.parse(source), cases[:1]):
            sys.exit(f"{name} fails without any mutation.")
        mutants, killed = list(list_mutants(ast.parse(source))), 0
        for mutant, old, new in mutants:
            line = getattr(old, "target", old).lineno
            relevant = [case for case in cases if case in callers[path, line]] or cases
            if killer := find_killer(path, mutant, relevant):
                killed += 1
                cases.remove(killer)
                cases.insert(0, killer)
            else:
                print(f"{name}:{line}: survived: {describe(old)}  ->  {describe(new)}", flush=True)
        print(f"{name}: {killed} of {len(mutants)} mutants killed", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
