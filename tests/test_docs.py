"""The examples in the manual run, and say what really happens."""

import json
import re
import shlex
import subprocess
import sys
from configparser import ConfigParser

import pytest
import typer
from markdown_it import MarkdownIt
from support import CLI, ROOT, headings_of

from conformance.commands import app
from conformance.matrix.pins import PINS
from conformance.operations import FAMILIES, reference_answer

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    """Each code block's language and text, and the file that the sentence before it names."""
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    for before, token in zip([None, None, *tokens], tokens, strict=False):
        if token.type == "fence":
            named = re.search(r"in\s+`([\w.]+)`:$", before.content) if before else None
            yield token.info, token.content, named and named[1]


def with_this_python(words):
    return [
        part
        for word in words
        for part in {"lodestar-ref": CLI, "python": CLI[:1]}.get(word, [word])
    ]


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if {"python", "console"} & {b[0] for b in blocks(p)}],
    ids=lambda page: page.name,
)
def test_examples_run(page, tmp_path):
    for language, text, name in blocks(page):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif language == "python":
            calls = "".join(f"\n{test}()" for test in re.findall(r"def (test_\w+)", text))
            (tmp_path / "example.py").write_text(text + calls, encoding="utf-8")
            subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                words = with_this_python(shlex.split(command, comments=True))
                done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8")
                printed = re.sub(f"'?{re.escape(sys.executable)}'?", "python", done.stdout)
                pattern = re.escape(shown.strip()).replace(re.escape("..."), ".*")
                assert re.fullmatch(pattern, printed.strip(), re.DOTALL), printed + done.stderr
                status = re.search(r"# exits with (\d)$", command)
                assert done.returncode == (int(status[1]) if status else 0), command


@each_page
def test_commands_that_are_not_run_at_least_parse(page):
    lines = [
        line for language, text, _ in blocks(page) if language == "sh" for line in text.splitlines()
    ]
    for line in map(str.strip, "&&".join(lines).split("&&")):
        if line.startswith("lodestar-ref "):
            command, words = typer.main.get_command(app), shlex.split(line, comments=True)[1:]
            while hasattr(command, "commands"):
                command = command.commands[words.pop(0)]
            assert command.make_context(line, words).args == []


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            assert anchor in headings_of(path)


def test_the_protocols_example():
    _, text, _ = next(blocks(ROOT / "docs/adapters.md"))
    request, reply = map(json.loads, text.splitlines())
    assert {"id": request["id"], **reference_answer(request)} == reply


def test_the_specifications_examples():
    text = (ROOT / "docs/spec.md").read_text(encoding="utf-8").split("## Examples")[1]
    rows = re.findall(r"\| `(\w+)` \| `(\[.*)` \| `(.*)` \| `(.*)` \|", text)
    assert len(rows) == 4
    for linkage, *fields in rows:
        request = {
            "op": "agglomerative",
            "samples": [[0], [1], [5], [6], [20]],
            "linkage": linkage,
            "n_clusters": 3,
        }
        assert list(reference_answer(request).values())[:3] == list(map(json.loads, fields))


def test_tox_has_an_environment_for_each_pinned_version():
    config, name = ConfigParser(), f"sklearn{{{','.join(pin.version for pin in PINS)}}}"
    config.read(ROOT / "tox.ini")
    assert name in config["tox"]["env_list"]
    assert f"testenv:{name}" in config


@each_page
def test_requests_in_tables_have_the_answers_shown(page):
    rows = re.findall(r'^\| `(\{"op".*?\})` \| `(.*?)` \|$', page.read_text("utf-8"), re.MULTILINE)
    for request, shown in ((json.loads(a), json.loads(b)) for a, b in rows):
        answer = reference_answer(request)
        assert shown in (answer, *answer.values())


def test_the_table_of_operations_is_complete():
    rows = (ROOT / "docs/operations.md").read_text(encoding="utf-8").splitlines()
    for family in FAMILIES:
        own = "".join(
            row for row in rows if any(f"`{suite.name}`" in row for suite in family.suites)
        )
        assert f"({family.spec})" in own
        assert [
            o.name for o in (*family.operations, *family.suites) if f"`{o.name}`" not in own
        ] == []
