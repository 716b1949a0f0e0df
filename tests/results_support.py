"""Real results files, from the reference with catalogued mistakes in it."""

import base64
import copy
import gzip
import json
import re
from functools import cache

from support import mistaken, run_check

HOSTILE = (
    '=1+1,"</script><img src=x onerror="window.hit=1"><b id=hit>[a](http://localhost/)|`\x1b[31m'
)


@cache
def _checked(mistakes, options):
    selection = ["--id", "*/line-5/*", "--id", "*/lattice*", "--name", "port"]
    return run_check(*selection, *options, "--", *mistaken(*mistakes))[1]


def checked(*mistakes, options=("--no-diagnose",), **fields):
    return copy.deepcopy(_checked(mistakes, options)) | fields


def saved(path, results):
    path.write_text(json.dumps(results), encoding="utf-8")
    return path


def unpacked(page, name):
    """The data that a report's page holds under this id."""
    packed = re.search(f'id="{name}">([^<]*)</script>', page)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def differing(results):
    return [case for case in results["cases"] if case["grade"] != "exact"]


def hostile(results):
    """With markup, a formula and a terminal's escape in every field that an adapter or a user fills."""
    diagnosis = {"name": HOSTILE, "cause": HOSTILE, "fix": HOSTILE, "groups": {HOSTILE: 1}}
    for number, case in enumerate(differing(results)):
        case |= {"id": f"{HOSTILE}{number}", "suite": HOSTILE, "reason": HOSTILE, "stderr": HOSTILE}
        case["evidence"]["answer"][HOSTILE] = HOSTILE
    texts = dict.fromkeys(["name", "platform", "stopped", "started"], HOSTILE)
    lists = {name: [HOSTILE] for name in ("command", "options", "notes", "findings")}
    return results | texts | lists | {"diagnoses": [diagnosis], "fixtures": {HOSTILE: HOSTILE}}
