"""The examples in the manual run, and say what really happens."""

import json
import os
import re
import shlex
import subprocess
import sys
from configparser import ConfigParser
from itertools import pairwise
from pathlib import Path

import pytest
import typer
from markdown_it import MarkdownIt
from support import CLI, ROOT, headings_of

from conformance.commands import app
from conformance.matrix.pins import PINS
from conformance.operations import FAMILIES, reference_answer

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
OTHER_PAGES = ["CHANGELOG.md", "docs/*/*.md", "ports/*/README.md", "reports/*.md"]
every_markdown_file = pytest.mark.parametrize(
    "page",
    [*PAGES, *sorted(page for pattern in OTHER_PAGES for page in ROOT.glob(pattern))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)


def blocks(page):
    """Each code block's language and text, and the file that the sentence before it names."""
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    for before, token in zip([None, None, *tokens], tokens, strict=False):
        if token.type == "fence":
            named = re.search(r"in\s+`([\w./-]+)`:$", before.content) if before else None
            yield token.info, token.content, named and named[1]


def patched(text, diff):
    """`diff` is one hunk, whose old lines must stand in the text."""
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert text.count(old) == 1
    return text.replace(old, new)


def with_this_python(words):
    programs = {"lodestar-ref": CLI, "python": CLI[:1]}
    return [
        part
        for before, word in pairwise(["--", *words])
        for part in (programs[word] if before == "--" else [word])
    ]


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if {"python", "console"} & {b[0] for b in blocks(p)}],
    ids=lambda page: page.name,
)
def test_examples_run(page, tmp_path, monkeypatch):
    # A starter's command is a plain `python`.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for language, text, name in blocks(page):
        if language == "diff":
            file = tmp_path / name
            file.write_text(patched(file.read_text(encoding="utf-8"), text), encoding="utf-8")
        elif name:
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
                assert "Warning" not in done.stderr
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


def broken_links(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    for token in (token for block in blocks for token in block.children or ()):
        address = token.attrs.get("href") or token.attrs.get("src")
        if address and "://" not in address:
            target, _, anchor = address.partition("#")
            path = page.parent / target if target else page
            if not path.exists() or (anchor and anchor not in headings_of(path)):
                yield address


def broken_rows(text):
    """Rows that would show as plain text, or that have more or fewer cells than their header."""
    lines = text.split("\n")
    for token in MarkdownIt().enable("table").parse(text):
        rows = lines[slice(*token.map or (0, 0))]
        if token.type == "paragraph_open":
            yield from (row for row in rows if row.lstrip().startswith("|"))
        elif token.type == "table_open":
            bars = [len(re.findall(r"(?<!\\)\|", row)) for row in rows]
            yield from (row for row, count in zip(rows, bars, strict=True) if count != bars[0])


@every_markdown_file
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


@every_markdown_file
def test_tables_are_well_formed(page):
    assert list(broken_rows(page.read_text(encoding="utf-8"))) == []


def test_broken_links_and_tables_are_seen(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Top\n[a](#top) [b](#end) ![c](gone.png)", encoding="utf-8")
    assert list(broken_links(page)) == ["#end", "gone.png"]
    assert len(list(broken_rows("| a | b |\n| --- |\n| 1 | 2 |"))) == 3
    assert list(broken_rows("| a |\n| --- |\n| `x|y` |")) == ["| `x|y` |"]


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
