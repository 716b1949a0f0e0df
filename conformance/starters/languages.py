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
    """The file with the function to fill in."""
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
            project_files=("LodestarAdapter.csproj",),
            build_folders=("bin", "obj"),
            build=(f"dotnet build -c Release {HIDDEN_FOLDER}",),
            command=f"dotnet run --no-build -c Release --project {HIDDEN_FOLDER}",
        ),
        Starter(
            language="javascript",
            needs="Node.js",
            adapter="adapter.mjs",
            command=f"node {FOLDER}/adapter.mjs",
        ),
        Starter(
            language="rust",
            needs="Cargo",
            adapter="adapter.rs",
            project_files=("Cargo.toml",),
            build_folders=("target",),
            build=(f"cargo build --release --manifest-path {FOLDER}/Cargo.toml",),
            command=f"cargo run --quiet --release --manifest-path {FOLDER}/Cargo.toml",
        ),
        Starter(
            language="cpp",
            needs="CMake, a C++17 compiler and nlohmann-json",
            adapter="adapter.cpp",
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
            command=f"Rscript {FOLDER}/adapter.R",
        ),
        Starter(
            language="python",
            needs="the Python in which your port is installed",
            adapter="adapter.py",
            command=f"python {FOLDER}/adapter.py",
        ),
    )
}
