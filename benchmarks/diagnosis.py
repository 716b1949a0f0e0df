"""How often `check` locates and names the faults of ports that were written without sight of it.

    python -m benchmarks.diagnosis SET [NAME...] [--scores-only]

It records each port's stages and mistakes in SET/results.json, and scores them by SET/names.toml,
which says which reported names are true of each port. Names that it lacks are printed beside the
port's faults, ready to be judged; `--scores-only` then scores again without running anything.
"""

import argparse
import json
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.faulty_ports.build import ROOT, SETS, FaultyPort, build, load

Record = dict[str, Any]


def checked(port: FaultyPort) -> Record:
    with TemporaryDirectory() as folder:
        check = [sys.executable, "-m", "conformance", "check", "--timeout", "5", "--json", "-"]
        command = [*check, "--", *build(port, Path(folder))]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if not done.stdout:
        raise RuntimeError(f"{port.name}: check gave no results:\n{done.stderr}")
    run = json.loads(done.stdout)
    stages: dict[str, int] = {}
    for departure in run["stages"]:
        stages[departure["stage"]] = stages.get(departure["stage"], 0) + departure["cases"]
    return {
        "caught": done.returncode != 0,
        "stages": stages,
        "mistakes": {one["name"]: one["cause"] for one in run["diagnoses"]},
        "cut_short": run["diagnosis_cut_short"],
    }


def report(ports: list[FaultyPort], records: dict[str, Record], judged: Record) -> None:
    """A name that is not yet judged counts neither as true nor as false."""
    tallies: dict[str, list[str]] = {
        "missed by the suite": [],
        "a wrong stage first": [],
        "no true mistake named": [],
        "a stage or a mistake blamed falsely": [],
    }
    missed, misplaced, unnamed, blamed = tallies.values()
    for port in ports:
        record, true_stages = records[port.name], {fault.stage for fault in port.faults}
        true, false = (set(judged.get(port.name, {}).get(key, ())) for key in ("true", "false"))
        stages, names = list(record["stages"]), record["mistakes"].keys()
        missed += [port.name] * (not record["caught"])
        misplaced += [f"{port.name} {record['stages']}"] * (not true_stages & {*stages[:1]})
        unnamed += [port.name] * (not names & true)
        if wrongly := sorted({*stages} - true_stages | names & false):
            blamed.append(f"{port.name} {wrongly}")
        if unjudged := [name for name in names if name not in true | false]:
            print(f"[{port.name}]")
            print(*(f"# FAULT at {fault.stage}: {fault.what}" for fault in port.faults), sep="\n")
            print(*(f"# {name}: {record['mistakes'][name]}" for name in unjudged), sep="\n")
            print(f"true = {json.dumps(unjudged)}  # Move any that is not to `false`.\n")
    for title, failing in tallies.items():
        print(f"{title}: {len(failing)} of {len(ports)}", *failing, sep="\n  ")
    print(f"right stage first: {len(ports) - len(misplaced)} of {len(ports)}")
    print(f"a true mistake named: {len(ports) - len(unnamed)} of {len(ports)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=SETS)
    parser.add_argument("names", nargs="*", help="Run only these ports again.")
    parser.add_argument("--scores-only", action="store_true")
    options = parser.parse_args()
    ports, results = load(options.set), ROOT / options.set / "results.json"
    records = json.loads(results.read_text(encoding="utf-8")) if results.exists() else {}
    for port in () if options.scores_only else ports:
        if port.name in options.names or not options.names:
            records[port.name] = checked(port)
            print(port.name, records[port.name]["stages"], file=sys.stderr, flush=True)
            results.write_text(json.dumps(records, indent=1) + "\n", encoding="utf-8")
    names = results.with_name("names.toml")
    judged = tomllib.loads(names.read_text(encoding="utf-8")) if names.exists() else {}
    report([port for port in ports if port.name in records], records, judged)


if __name__ == "__main__":
    main()
