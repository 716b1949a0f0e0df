"""Each starter's files and commands. Commands run from the project's root, in any shell."""

from dataclasses import dataclass

FOLDER = "lodestar-adapter"
HIDDEN_FOLDER = f".{FOLDER}"
"""A C# project compiles every source below it, except those in folders that start with a dot."""


@dataclass(frozen=True, kw_only=True)
class Starter:
    language: str
    needs: str
    folder: str = FOLDER
    adapter: str
    """The file with the functions to fill in."""
    protocol: str
    """The file with the message types, which reads requests and writes replies."""
    project_files: tuple[str, ...] = ()
    build_folders: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    command: str


STARTERS = {
    starter.language: starter
    for starter in (
        Starter(
            language="csharp",
            needs="the .NET SDK, 8 or later",
            folder=HIDDEN_FOLDER,
            adapter="Adapter.cs",
            protocol="Protocol.cs",
            project_files=("LodestarAdapter.csproj",),
            build_folders=("bin", "obj"),
            build=(f"dotnet build -c Release {HIDDEN_FOLDER}",),
            command=f"dotnet run --no-build -c Release --project {HIDDEN_FOLDER}",
        ),
        Starter(
            language="javascript",
            needs="Node.js",
            adapter="adapter.mjs",
            protocol="protocol.mjs",
            command=f"node {FOLDER}/adapter.mjs",
        ),
        Starter(
            language="rust",
            needs="Cargo",
            adapter="adapter.rs",
            protocol="protocol.rs",
            project_files=("Cargo.toml",),
            build_folders=("target",),
            build=(f"cargo build --release --manifest-path {FOLDER}/Cargo.toml",),
            command=f"cargo run --quiet --release --manifest-path {FOLDER}/Cargo.toml",
        ),
        Starter(
            language="java",
            needs="a JDK, 17 or later, and Maven",
            adapter="Adapter.java",
            protocol="Protocol.java",
            project_files=("pom.xml",),
            build_folders=("target",),
            build=(f"mvn -q -f {FOLDER}/pom.xml",),
            command=f"java -jar {FOLDER}/target/adapter.jar",
        ),
        Starter(
            language="go",
            needs="Go, 1.18 or later",
            adapter="adapter.go",
            protocol="protocol.go",
            build_folders=("build",),
            # Named files build inside the port's module or workspace, and outside any.
            build=(f"go build -o {FOLDER}/build/ {FOLDER}/adapter.go {FOLDER}/protocol.go",),
            command=f"{FOLDER}/build/adapter",
        ),
        Starter(
            language="cpp",
            needs="CMake, a C++17 compiler and nlohmann-json",
            adapter="adapter.cpp",
            protocol="protocol.hpp",
            project_files=("CMakeLists.txt",),
            build_folders=("build",),
            build=(
                f"cmake -S {FOLDER} -B {FOLDER}/build -DCMAKE_BUILD_TYPE=Release",
                f"cmake --build {FOLDER}/build --config Release",
            ),
            command=f"{FOLDER}/build/adapter",
        ),
        Starter(
            language="r",
            needs="R and jsonlite",
            adapter="adapter.R",
            protocol="protocol.R",
            command=f"Rscript {FOLDER}/adapter.R",
        ),
        Starter(
            language="python",
            needs="the Python in which your port is installed",
            adapter="adapter.py",
            protocol="lodestar_protocol.py",
            build_folders=("__pycache__",),
            command=f"python {FOLDER}/adapter.py",
        ),
    )
}
