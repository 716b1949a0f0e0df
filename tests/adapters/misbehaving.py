"""Replays golden answers, and misbehaves as `mode` says when it meets the case `victim`."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

mode, victim = sys.argv[1:]
out = sys.stdout.buffer
HOSTILE = "\x1b[31m</testcase><script>|`*\x00 ]]>"


def golden():
    lines = (Path(__file__).parents[2] / "fixtures/core.jsonl").read_bytes().splitlines()
    return {line.split(b'"id":"')[1].split(b'"')[0].decode(): line for line in lines}


def leave_descendant():
    """It holds our pipes, in a session of its own. Its number goes where the test looks."""
    child = subprocess.Popen(
        [sys.executable, "-c", "import time; time.sleep(300)"], start_new_session=True
    )
    Path(f"pid-{child.pid}").touch()


def crash():
    os.write(2, f"boom {HOSTILE}\n".encode())
    os._exit(3)


def misbehave(reply, line):
    if mode.endswith("crash"):
        crash()
    if mode.endswith("hang"):
        time.sleep(300)
    match mode:
        case "exit":
            sys.exit(0)
        case "hollow":
            reply = {"id": victim}
        case "skip":
            return b""
        case "twice":
            return line * 2
        case "unknown-id":
            return line.replace(victim.encode(), b"other")
        case "cut-off":
            out.write(line[:50])
            sys.exit(0)
        case "no-line-end":
            return line[:50]
        case "bad-utf8":
            return line[:-2] + b', "note": "\xff\xfe"}\n'
        case "nan":
            reply["distances"][0] = float("nan")
        case "flood":
            while True:
                out.write(b"x" * 2**20)
        case "unsupported":
            reply = {"id": victim, "unsupported": HOSTILE}
        case "relabel":
            reply["labels"] = [label + 1 for label in reply["labels"]]
        case "corrupt":
            reply["distances"][-1] *= 2
    return json.dumps(reply).encode() + b"\n"


if mode == "deaf":
    time.sleep(300)
if mode == "dead":
    crash()
if mode == "slow-start":
    time.sleep(2)
if mode.startswith("descendant"):
    leave_descendant()
if mode == "noise":
    out.write(b'Building...\n{"level": "info"}\n\xff\n\xef\xbb\xbf')
    os.write(2, b"warning\n" * 10**6)

cases, held = golden(), []
for count, request in enumerate(map(json.loads, sys.stdin)):
    reply = {"id": request["id"], **json.loads(cases[request["id"]])["expected"]}
    if mode == "tree-only":
        reply = {
            name: value for name, value in reply.items() if name not in ("labels", "n_clusters")
        }
    if mode == "all-unsupported":
        reply = {"id": request["id"], "unsupported": "not yet"}
    if mode == "third-crash" and count == 2:
        crash()
    if mode == "ward-crash" and request["linkage"] == "ward":
        crash()
    if mode == "noise":
        logged = json.dumps(request).encode()
        out.write(
            b'%b\ngot %b\n{"id": "%b", "msg": "begun"}\n'
            % (logged, logged[:90], request["id"].encode())
        )
    if mode == "buffered-slow":
        time.sleep(0.25)
    line = json.dumps(reply).encode() + b"\n"
    held.append(misbehave(reply, line) if request["id"] == victim else line)
    if not mode.startswith(("buffered", "reversed")):
        out.write(held.pop())
        out.flush()
out.write(b"".join(reversed(held) if mode == "reversed" else held))
out.flush()
if mode == "linger":
    time.sleep(300)
