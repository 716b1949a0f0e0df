"""A stand-in port in each language, and a repository with strict settings to hold it.

The stand-in appends each request to seen.jsonl, and gives the next line of answers.jsonl. Both go
through the generated message types. The lines "refuse", "unsupported" and "crash" do as they say.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from conformance.operations import OPERATIONS
from conformance.starters.languages import STARTERS
from conformance.starters.messages import pascal_case

# By language: a function's body, what it needs at the top of the file, and the line to put that after.
STAND_INS = {
    "python": (
        "return messages.ANSWER(**stand_in(request))",
        """
import json
import numpy as np
ANSWERS = open(FOLDER + "answers.jsonl")
def stand_in(request):
    with open(FOLDER + "seen.jsonl", "a") as seen:
        print(json.dumps(messages.to_json(vars(request))), file=seen)
    line = next(ANSWERS).strip()
    if line in ("refuse", "unsupported", "crash"):
        raise {"r": Refusal, "u": Unsupported, "c": ValueError}[line[0]]("as told")
    def as_numpy(value):
        is_ragged = isinstance(value, list) and len({np.shape(row) for row in value}) > 1
        return value if is_ragged else np.array(value)
    doubles = lambda value: messages._floats(value, integers_too=False)
    return {name: as_numpy(doubles(value)) for name, value in json.loads(line).items()}
""",
        "from lodestar_protocol",
    ),
    "javascript": (
        "return standIn(request);",
        """
import * as fs from "node:fs";
import { toJson } from "./protocol.mjs";
const answers = fs.readFileSync(FOLDER + "answers.jsonl", "utf8").split("\\n");
function standIn(request) {
  fs.appendFileSync(FOLDER + "seen.jsonl", toJson(request) + "\\n");
  const line = answers.shift();
  const Thrown = { refuse: Refusal, unsupported: Unsupported, crash: RangeError }[line];
  if (Thrown) throw new Thrown("as told");
  const isDoubles = (v) => Array.isArray(v) && v.every((one) => typeof one === "number");
  return JSON.parse(line, (_, v) =>
    isDoubles(v) ? Float64Array.from(v) : ["NaN", "Infinity", "-Infinity"].includes(v) ? +v : v);
}
""",
        "import { Refusal",
    ),
    "r": (
        'stand_in("OP", request)',
        """
answers <- file(paste0(FOLDER, "answers.jsonl"), "r")
stand_in <- function(op, request) {
  inner <- environment(serve)
  depths <- sapply(inner$messages[[op]]$request, function(field) field$depth)
  text <- inner$to_json(Filter(Negate(is.null), request), depths = depths)
  cat(text, "\\n", file = paste0(FOLDER, "seen.jsonl"), append = TRUE)
  line <- readLines(answers, 1)
  switch(line, refuse = refuse("as told"), unsupported = unsupported("as told"), crash = stop())
  answer <- lapply(jsonlite::parse_json(line), inner$read_doubles)
  for (name in names(answer)) {
    value <- answer[[name]]
    depth <- inner$messages[[op]]$depths[[name]]
    if (depth == 1 && !any(sapply(value, is.list))) answer[[name]] <- as.numeric(value)
    if (depth == 2 && length(unique(lengths(value))) == 1 && length(value[[1]]))
      answer[[name]] <- do.call(rbind, lapply(value, as.numeric))
  }
  answer
}
""",
        "source(",
    ),
    "rust": (
        "messages::ANSWER::read(&stand_in(request.write())?)",
        """
fn stand_in(seen: serde_json::Value) -> Result<serde_json::Map<String, serde_json::Value>, NoAnswer> {
    use std::{fs, io::Write, sync::{atomic, OnceLock}};
    static ANSWERS: OnceLock<String> = OnceLock::new();
    static AT: atomic::AtomicUsize = atomic::AtomicUsize::new(0);
    let log = fs::OpenOptions::new().create(true).append(true).open(concat!(FOLDER, "seen.jsonl"));
    log.unwrap().write_all(format!("{seen}\\n").as_bytes()).unwrap();
    let answers = ANSWERS.get_or_init(|| fs::read_to_string(concat!(FOLDER, "answers.jsonl")).unwrap());
    match answers.lines().nth(AT.fetch_add(1, atomic::Ordering::Relaxed)).unwrap() {
        "refuse" => Err(NoAnswer::Refusal("as told".into())),
        "unsupported" => Err(NoAnswer::Unsupported("as told".into())),
        line => Ok(serde_json::from_str(line).unwrap()),
    }
}
""",
        "use ",
    ),
    "cpp": (
        "auto fields = stand_in(write_message(request)); return read_message<ANSWER>(fields);",
        """
}
#include <fstream>
namespace lodestar_adapter {
json stand_in(const json& seen) {
    static std::ifstream answers(FOLDER "answers.jsonl");
    std::ofstream(FOLDER "seen.jsonl", std::ios::app) << seen << "\\n";
    std::string line;
    std::getline(answers, line);
    if (line == "refuse") throw Refusal("as told");
    if (line == "unsupported") throw Unsupported("as told");
    return json::parse(line);
}
""",
        "namespace lodestar_adapter",
    ),
    "csharp": (
        "return StandIn<ANSWER>(request);",
        """
#pragma warning disable
    private static readonly System.Collections.Generic.Queue<string> Answers =
        new(System.IO.File.ReadLines(FOLDER + "answers.jsonl"));
    private static T StandIn<T>(object request)
    {
        var seen = System.Text.Json.JsonSerializer.Serialize(request, Protocol.Json);
        System.IO.File.AppendAllText(FOLDER + "seen.jsonl", seen + "\\n");
        return Answers.Dequeue() switch
        {
            "refuse" => throw new RefusalException("as told"),
            "unsupported" => throw new UnsupportedException("as told"),
            var line => System.Text.Json.JsonDocument.Parse(line).RootElement.As<T>(),
        };
    }
#pragma warning restore
""",
        "{",
    ),
    "java": (
        "return standIn(request, ANSWER.class);",
        """
    private static java.util.Iterator<String> answers;
    private static <T> T standIn(Object request, Class<T> type) {
        try (var seen = new java.io.FileWriter(FOLDER + "seen.jsonl", true)) {
            seen.write(Protocol.GSON.toJsonTree(request) + "\\n");
            var path = java.nio.file.Path.of(FOLDER + "answers.jsonl");
            answers = answers == null ? java.nio.file.Files.readAllLines(path).iterator() : answers;
        } catch (java.io.IOException why) {
            throw new AssertionError(why);
        }
        var line = answers.next();
        return switch (line) {
            case "refuse" -> throw new Refusal("as told");
            case "unsupported" -> throw new Unsupported("as told");
            default -> Protocol.as(com.google.gson.JsonParser.parseString(line), type);
        };
    }
""",
        "final class",
    ),
    "go": (
        "return standIn[ANSWER](request)",
        """
import ("encoding/json"; "os"; "reflect"; "strings")
var answers []string
func standIn[T any](request any) (answer T, err error) {
    seen, _ := os.OpenFile(FOLDER+"seen.jsonl", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
    defer seen.Close()
    _ = json.NewEncoder(seen).Encode(write(reflect.ValueOf(request)))
    if answers == nil {
        text, _ := os.ReadFile(FOLDER + "answers.jsonl")
        answers = strings.Split(string(text), "\\n")
    }
    line := answers[0]
    answers = answers[1:]
    switch line {
    case "refuse":
        return answer, Refusal("as told")
    case "unsupported":
        return answer, Unsupported("as told")
    case "crash":
        return answer, os.ErrInvalid
    }
    eachLine(strings.NewReader(line), func(fields map[string]any) { answer, err = As[T](fields) })
    return answer, err
}
""",
        "package ",
    ),
}

DEBIAN_CRATES = Path("/usr/share/cargo/registry")
DEBIAN_JARS = Path("/usr/share/maven-repo")
STRICT_ROOT = {
    "package.json": '{"type": "commonjs"}',
    "ruff.toml": 'lint.select = ["E", "W", "F", "B", "UP", "SIM", "RUF"]',
    "Cargo.toml": '[workspace]\nmembers = []\nlints.rust.warnings = "deny"\n',
    ".cargo/config.toml": f"""build.rustflags = ["-Dwarnings"]
source.crates-io.replace-with = "debian"
source.debian.directory = "{DEBIAN_CRATES.as_posix()}"
""",
    "go.mod": "module example.test/port\n\ngo 1.18\n",
    "go.work": "go 1.18\n\nuse .\n",
    "pom.xml": "<project>Not the adapter's.</project>",
    "Directory.Build.props": """<Project><PropertyGroup>
<TreatWarningsAsErrors>true</TreatWarningsAsErrors><AnalysisLevel>latest-all</AnalysisLevel>
<EnforceCodeStyleInBuild>true</EnforceCodeStyleInBuild><Nullable>enable</Nullable>
<GenerateDocumentationFile>true</GenerateDocumentationFile>
</PropertyGroup>
<ItemGroup Condition="$(MSBuildProjectName) != Port">
<PackageReference Include="An.Analyser.That.Is.Not.Here" /></ItemGroup></Project>""",
    "Directory.Build.targets": """<Project>
<Target Name="Audit" BeforeTargets="Build" Condition="$(MSBuildProjectName) != Port">
<Error Text="not a project of this repository" /></Target></Project>""",
    "Directory.Packages.props": """<Project>
<PropertyGroup><ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally></PropertyGroup>
<ItemGroup Condition="$(MSBuildProjectName) != Port">
<GlobalPackageReference Include="Nor.This" Version="1.0.0" /></ItemGroup></Project>""",
    ".editorconfig": "root = true\n[*.cs]\ndotnet_analyzer_diagnostic.severity = warning\n",
    "Port.csproj": '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>'
    "<TargetFramework>net$(NETCoreAppMaximumVersion)</TargetFramework></PropertyGroup></Project>",
    "nuget.config": "<configuration><packageSources><clear/></packageSources></configuration>",
}
STRICT_ENVIRONMENT = {
    "CXXFLAGS": "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror",
    "MSBUILDDISABLENODEREUSE": "1",
    "UseSharedCompilation": "false",
    "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # Half the CPU time.
}


def _dangling(folder, names):
    return [name for name in names if not Path(folder, name).exists()]


class Repository:
    def __init__(self, language, root, **environment):
        self.language, self.root = language, root
        self.environment = os.environ | STRICT_ENVIRONMENT | environment
        self.write(STRICT_ROOT)
        if language == "java":
            jars = shutil.copytree(DEBIAN_JARS, root / ".jars", ignore=_dangling)
            self.environment["MAVEN_OPTS"] = f"-Dmaven.repo.local={jars.name}"
            flags = "-Dmaven.compiler.showWarnings=true -Dmaven.compiler.failOnWarning=true"
            self.write({".mvn/maven.config": f"--offline {flags}".replace(" ", "\n")})

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, "utf-8")

    def attempt(self, command, **options):
        path = self.environment["PATH"]
        assert os.sep in command[0] or shutil.which(command[0], path=path), f"no {command[0]}"
        here = {"cwd": self.root, "env": self.environment}
        return subprocess.run(command, capture_output=True, encoding="utf-8", **here, **options)

    def run(self, command):
        done = self.attempt(command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def fill_in(self, folder):
        path = self.root / folder / STARTERS[self.language].adapter
        body, top, anchor = STAND_INS[self.language]

        def filled(match):
            assert match[2] in OPERATIONS
            call = body.replace("ANSWER", f"{pascal_case(match[2])}Answer")
            return match[1] + call.replace("OP", match[2])

        stub = r'([ \t]*)\S+ FILL IN\n.*"(\w+) is not filled in.*(?:\n.*why\.into.*)?'
        text = re.sub(stub, filled, path.read_text("utf-8"))
        top = top.replace("FOLDER", json.dumps(f"{self.root.as_posix()}/"))
        text = re.sub(rf"(?m)^{re.escape(anchor)}.*", lambda line: line[0] + top, text, count=1)
        path.write_text(text, "utf-8")

    def will_answer(self, answers):
        lines = ("refuse" if "error" in one else one for one in answers)
        text = "".join((one if isinstance(one, str) else json.dumps(one)) + "\n" for one in lines)
        self.write({"answers.jsonl": text, "seen.jsonl": ""})


def _shapes(value):
    """What a type has to cope with."""
    if isinstance(value, dict):
        return {f"{name}.{shape}" for name, item in value.items() for shape in _shapes(item)}
    if isinstance(value, list):
        inner = {shape for item in value for shape in _shapes(item)} or {""}
        return {f"{min(len(value), 2)}[{shape}" for shape in inner}
    if type(value) is int:
        return {f"int{min(value.bit_length() // 32, 2)}{value < 0}"}
    is_special = value in ("NaN", "Infinity", "-Infinity") or repr(value) == "-0.0"
    return {repr(value) if is_special else type(value).__name__}


def of_every_shape(cases):
    """The first case of each operation to have some shape in some field."""
    seen = set()
    for case in cases:
        if case.size < 300:
            shapes = _shapes({case.request["op"]: {"in": case.request, "out": case.expected}})
            if not shapes <= seen:
                seen |= shapes
                yield case
