"""Mutate the reference's rules with mutmut, and count the mutants that the golden fixtures kill.

    python -m benchmarks.mutation [--quick] [FILE...]

FILE is relative to `lodestar_ref`, such as `graph/greedy.py`. A mutant replaces one function in an
uncompiled copy of the call graph, so no file is touched. It meets the cases that call that function,
smallest first, and dies at the first that it fails, crashes on or hangs on. Left out are the `large`
suite, which needs the compiler; `raise` statements, because a refusal may use any words; and the
hints to `fastest` and `paged_ahead`, which decide only speed.
"""

import _thread
import argparse
import difflib
import gc
import inspect
import signal
import sys
import threading
import time
import warnings
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any, cast

import libcst
from libcst import matchers
from mutmut.mutation.mutators import mutation_operators

import lodestar_ref
from conformance.cases.store import load_fixtures
from conformance.mistakes.replay import FaultyReference, MergeCache
from conformance.operations import SUITES
from conformance.protocol.case import Case
from conformance.protocol.mistake import Mistake
from conformance.runner.run import agrees

PACKAGE = Path(lodestar_ref.__file__).parent
NOT_RULES = {"speed", "estimator.py", "dendrogram.py", "__init__.py", "arrays.py"}
HANG_SECONDS, HANG_FACTOR = 0.2, 10
"""A case hangs after this much processor time, plus this many times what it took unmutated."""


class Oracle:
    """The golden cases, by the functions that they call."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.reaching: dict[tuple[str, str], list[Case]] = defaultdict(list)
        self._merges: MergeCache = {}
        self._patience: dict[str, float] = {}
        self._deadline: float | None = None
        self._hung = False
        merges: MergeCache = {}
        port = FaultyReference([], merges)
        for case in sorted(cases, key=lambda case: case.size):
            start = time.process_time()
            for name in functions_called(port, case):
                self.reaching[name].append(case)
            self._patience[case.id] = HANG_SECONDS + HANG_FACTOR * (time.process_time() - start)
            self._merges |= merges
            merges.clear()  # A remembered tree would hide the functions that grow it.
        # A background job starts with interrupts ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=self._interrupt_hangs, daemon=True).start()

    def kills(self, step: FunctionType, mutant: FunctionType) -> bool:
        mistake = Mistake("mutant", "", "", "search", (), step, mutant, "", "")
        port = FaultyReference([mistake], cast("MergeCache", ChainMap({}, self._merges)))
        self._hung = False
        try:
            for case in self.reaching[step.__module__, step.__name__]:
                self._deadline = time.process_time() + self._patience[case.id]
                answer = port.answer(case.request)
                if answer != case.expected and not agrees(case, answer):
                    return True
        except KeyboardInterrupt:
            if not self._hung:
                raise
            return True
        except Exception:
            return True
        finally:
            self._deadline = None
        return False

    def _interrupt_hangs(self) -> None:
        while True:
            time.sleep(0.05)
            if (deadline := self._deadline) and time.process_time() > deadline:
                self._deadline, self._hung = None, True
                _thread.interrupt_main()


def functions_called(port: FaultyReference, case: Case) -> set[tuple[str, str]]:
    called: set[tuple[str, str]] = set()

    def note(frame: FrameType, event: str, argument: Any) -> None:
        called.add((frame.f_globals.get("__name__", ""), frame.f_code.co_name))

    sys.settrace(note)
    answer = port.answer(case.request)
    sys.settrace(None)
    if not agrees(case, answer):
        sys.exit(f"the reference fails {case.id} unmutated, so a kill would mean nothing")
    return called


def mutations(node: libcst.CSTNode) -> Iterator[tuple[libcst.CSTNode, libcst.CSTNode]]:
    is_docstring = isinstance(node, libcst.Expr) and isinstance(node.value, libcst.SimpleString)
    is_hint = matchers.matches(
        node, matchers.Call(matchers.Name("fastest") | matchers.Name("paged_ahead"))
    )
    if not (is_docstring or is_hint or isinstance(node, libcst.Raise | libcst.Annotation)):
        for kind, _, operator in mutation_operators:
            if isinstance(node, kind):
                yield from ((node, mutated) for mutated in operator(node))
        for child in node.children:
            yield from mutations(child)


def mutants(step: FunctionType) -> Iterator[tuple[FunctionType, str]]:
    """Each with the lines that it changes."""
    source = inspect.getsource(step)
    tree = libcst.parse_module(source)
    for original, mutated in mutations(tree):
        code = cast("libcst.Module", tree.deep_replace(original, mutated)).code
        scope = dict(step.__globals__)
        exec(code, scope)
        _, _, *changes = difflib.unified_diff(source.splitlines(), code.splitlines(), n=0)
        lines = (f"  {line[0]} {line[1:].strip()}" for line in changes if line[0] != "@")
        yield scope[step.__name__], "\n".join(lines)


def functions_of(file: str) -> list[FunctionType]:
    module = import_module("lodestar_ref." + file.removesuffix(".py").replace("/", "."))
    functions = (value for value in vars(module).values() if isinstance(value, FunctionType))
    return [function for function in functions if function.__module__ == module.__name__]


def rule_files() -> list[str]:
    paths = (path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
    return sorted(path.as_posix() for path in paths if NOT_RULES.isdisjoint(path.parts))


def tally(oracle: Oracle, file: str) -> tuple[int, int, int]:
    """How many mutants were killed, survived, and are in functions that no case calls."""
    killed = survived = unreached = 0
    for step in functions_of(file):
        if not oracle.reaching[step.__module__, step.__name__]:
            print(f"{file}: no case calls {step.__name__}")
            unreached += len(list(mutants(step)))
            continue
        for mutant, changes in mutants(step):
            if oracle.kills(step, mutant):
                killed += 1
            else:
                survived += 1
                print(f"{file}: {step.__name__}\n{changes}", flush=True)
    return killed, survived, unreached


def quick_sample(cases: Sequence[Case]) -> list[Case]:
    """Refusals, smoke cases and a spread of short ones. What these kill, all the cases kill."""
    short = [case for case in cases if case.size <= 40]
    clusterings = [case for case in short if "children" in case.expected]
    others = [case for case in short if "children" not in case.expected]
    return [*others, *clusterings[::23], *(c for c in clusterings if c.smoke)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the mutants that the fixtures kill.")
    parser.add_argument("files", nargs="*", metavar="FILE", default=rule_files())
    parser.add_argument("--quick", action="store_true", help="use a sample of the cases")
    arguments = parser.parse_args()
    files = arguments.files
    if unknown := set(files) - set(rule_files()):
        parser.error(f"{min(unknown)} is none of {', '.join(rule_files())}")
    warnings.simplefilter("ignore")
    cases = load_fixtures(suites=set(SUITES) - {"large"}).cases
    oracle = Oracle(quick_sample(cases) if arguments.quick else cases)
    gc.freeze()  # Else a collection walks every case, and could pass for a hang.
    counts = {file: tally(oracle, file) for file in files}
    totals = tuple(map(sum, zip(*counts.values(), strict=True)))
    for name, row in {"": ("killed", "survived", "unreached"), **counts, "all": totals}.items():
        print(f"{name:24}" + "".join(f"{cell:>10}" for cell in row))


if __name__ == "__main__":
    main()
