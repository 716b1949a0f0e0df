"""The reference with the catalogued mistakes that the arguments name."""

import sys

from conformance.mistakes.catalogue import CATALOGUE
from conformance.mistakes.replay import FaultyReference
from conformance.runner.serve import serve

chosen = [mistake for mistake in CATALOGUE if mistake.name in sys.argv[1:]]
assert len(chosen) == len(sys.argv[1:])
ports = {}


def answer(request):
    group = request.get("linkage", request["op"])
    if group not in ports:
        ports[group] = FaultyReference([mistake for mistake in chosen if mistake.affects(group)])
    return ports[group].answer(request)


serve(answer)
