"""A split is robust once it has its seed."""

from conformance.protocol.case import Request


def is_robust(request: Request) -> bool:
    return not request["shuffle"] or "random_state" in request
