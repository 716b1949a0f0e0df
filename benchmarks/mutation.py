"""Mutate the plain reference with mutmut, and count the mutants that the golden fixtures kill.

    python -m benchmarks.mutation [FAMILY...] [--file FILE]... [--every N]

It mutates every function in a family's folder of `lodestar_ref`, and those of `common` that the
family's cases call; a constant is mutated at each use. A mutant replaces one function, so no file is
touched. It meets the cases that call that function, smallest first, and dies at the first that it
fails, crashes on or hangs on. Left out are `fast`, the estimators and the large suites; `raise`
statements, because a refusal may use any words; and decorators, which decide only speed.
"""

import _thread
import argparse
import ast
import difflib
import gc
import inspect
import signal
import sys
import textwrap
import threading
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import count
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any, cast

import libcst
from mutmut.mutation.mutators import mutation_operators

import lodestar_ref
from conformance.cases.store import load_fixtures
from conformance.operations import FAMILIES, trusted_answer
from conformance.protocol.case import Case
from conformance.protocol.substitution import replaced
from conformance.runner.run import agrees

PACKAGE = Path(lodestar_ref.__file__).parent
NOT_RULES = {"fast", "estimator.py", "variants.py", "__init__.py"}
OUTCOMES = ("killed", "survived", "unreached")
HANG_SECONDS, HANG_FACTOR = 0.2, 10
"""A case hangs after this much processor time, plus this many times what it took unmutated."""


class Judge:
    """The golden cases, by the code that they call."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.reaching: dict[CodeType, list[Case]] = defaultdict(list)
        self._patience: dict[str, float] = {}
        self._deadline: float | None = None
        self._hung = False
        for case in sorted(cases, key=lambda case: case.size):
            start = time.process_time()
            for code in code_called(case):
                self.reaching[code].append(case)
            self._patience[case.id] = HANG_SECONDS + HANG_FACTOR * (time.process_time() - start)
        # A background job starts with interrupts ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=self._interrupt_hangs, daemon=True).start()

    def kills(self, step: FunctionType, mutant: FunctionType) -> bool:
        cases, self._hung = self.reaching[step.__code__], False
        with in_place_of(step, mutant):
            try:
                return not all(self._passes(case) for case in cases)
            except KeyboardInterrupt:
                if not self._hung:
                    raise
                return True
            except Exception:
                return True
            finally:
                self._deadline = None

    def _passes(self, case: Case) -> bool:
        self._deadline = time.process_time() + self._patience[case.id]
        answer = trusted_answer(case.request)
        return answer == case.expected or agrees(case, answer)

    def _interrupt_hangs(self) -> None:
        while True:
            time.sleep(0.05)
            if (deadline := self._deadline) and time.process_time() > deadline:
                self._deadline, self._hung = None, True
                _thread.interrupt_main()


@contextmanager
def in_place_of(step: FunctionType, mutant: FunctionType) -> Iterator[None]:
    """`replaced` takes no generator, but a mutant's code can stand in for one directly."""
    code, is_generator = step.__code__, inspect.isgeneratorfunction(step)
    with replaced([] if is_generator else [(step, mutant)]):
        if is_generator:
            step.__code__ = mutant.__code__
        try:
            yield
        finally:
            step.__code__ = code


def code_called(case: Case) -> set[CodeType]:
    called: set[CodeType] = set()

    def note(frame: FrameType, event: str, argument: Any) -> None:
        called.add(frame.f_code)

    with replaced([]):
        sys.settrace(note)
        answer = trusted_answer(case.request)
        sys.settrace(None)
    if not agrees(case, answer):
        sys.exit(f"the reference fails {case.id} unmutated, so a kill would mean nothing")
    return called


def mutations(node: libcst.CSTNode, scope: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    is_docstring = isinstance(node, libcst.Expr) and isinstance(node.value, libcst.SimpleString)
    if is_docstring or isinstance(node, libcst.Raise | libcst.Annotation):
        return
    if isinstance(node, libcst.Name) and node.value.isupper():
        if change := {int: "+ 1", float: "* 2"}.get(type(scope.get(node.value))):
            yield node, libcst.parse_expression(f"({node.value} {change})")
        return
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from ((node, mutated) for mutated in operator(node))
    for child in node.children:
        yield from mutations(child, scope)


def mutated_sources(step: FunctionType) -> Iterator[tuple[str, str]]:
    """Each with the lines that it changes."""
    definition: Any = ast.parse(textwrap.dedent(inspect.getsource(step))).body[0]
    definition.decorator_list = []
    source = ast.unparse(definition)
    tree = libcst.parse_module(source)
    for original, mutated in mutations(tree, step.__globals__):
        code = cast("libcst.Module", tree.deep_replace(original, mutated)).code
        changes = list(difflib.unified_diff(source.splitlines(), code.splitlines(), n=0))[2:]
        yield (
            code,
            "\n".join(f"  {line[0]} {line[1:].strip()}" for line in changes if line[0] != "@"),
        )


def defined(step: FunctionType, source: str) -> FunctionType:
    scope = dict(step.__globals__)
    exec(f"from __future__ import annotations\n{source}", scope)
    return cast("FunctionType", scope[step.__name__])


def functions_of(file: str) -> list[FunctionType]:
    """Methods and properties too, and each without its decorators."""
    module = import_module("lodestar_ref." + file.removesuffix(".py").replace("/", "."))
    values = list(vars(module).values())
    values += [
        member for each in values if isinstance(each, type) for member in vars(each).values()
    ]
    functions = (inspect.unwrap(getattr(value, "fget", value)) for value in values)
    return [
        function
        for function in dict.fromkeys(f for f in functions if isinstance(f, FunctionType))
        if function.__code__.co_filename == module.__file__ and function.__name__ != "<lambda>"
    ]


def rule_files() -> list[str]:
    paths = (path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
    return sorted(path.as_posix() for path in paths if NOT_RULES.isdisjoint(path.parts))


def tally(judge: Judge, file: str, *, whole: bool, chosen: Iterator[bool]) -> Counter[str]:
    """Functions that no case calls count only if the `whole` file is under test."""
    counts: Counter[str] = Counter()
    for step in functions_of(file):
        is_reached = bool(judge.reaching[step.__code__])
        if not is_reached and not whole:
            continue
        if not is_reached:
            print(f"{file}: no case calls {step.__name__}")
        for source, changes in (one for one in mutated_sources(step) if next(chosen)):
            if not is_reached:
                counts["unreached"] += 1
            elif judge.kills(step, defined(step, source)):
                counts["killed"] += 1
            else:
                counts["survived"] += 1
                print(f"{file}: {step.__name__}\n{changes}", flush=True)
    return counts


def main() -> None:
    families = {family.name: family for family in FAMILIES}
    parser = argparse.ArgumentParser(description="Count the mutants that the fixtures kill.")
    parser.add_argument("names", nargs="*", metavar="FAMILY", help=f"any of {', '.join(families)}")
    parser.add_argument(
        "--file",
        action="append",
        choices=rule_files(),
        metavar="FILE",
        help="only this one, such as agglomerative/cut.py",
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="try one mutant in N")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(families):
        parser.error(f"{min(unknown)} is none of {', '.join(families)}")
    if arguments.every < 1:
        parser.error("--every must be at least 1")
    warnings.simplefilter("ignore")
    names = arguments.names or families
    suites = {suite.name for name in names for suite in families[name].suites if not suite.large}
    judge = Judge(load_fixtures(suites=suites).cases)
    gc.freeze()  # Else a collection walks every case, and could pass for a hang.
    chosen, counts = (number % arguments.every == 0 for number in count()), {}
    for file in arguments.file or rule_files():
        whole = not arguments.names or file.partition("/")[0] in names
        if whole or file.startswith("common/") or arguments.file:
            counts[file] = tally(judge, file, whole=whole, chosen=chosen)
    print(f"{'':40}" + "".join(f"{outcome:>10}" for outcome in OUTCOMES))
    for name, row in {**counts, "all": sum(counts.values(), Counter())}.items():
        if row:
            print(f"{name:40}" + "".join(f"{row[outcome]:>10}" for outcome in OUTCOMES))


if __name__ == "__main__":
    main()
