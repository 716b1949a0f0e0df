"""Where a plain step may hand large input to a faster variant, which gives the same answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib import import_module
from typing import Any, TypeVar, cast

Step = TypeVar("Step", bound=Callable[..., Any])

_plain_only = ContextVar("plain_only", default=False)


def faster_in(module: str, *, when: Callable[..., bool] | None = None) -> Callable[[Step], Step]:
    """The variant is the function of the same name in `lodestar_ref.fast.<module>`.

    `when` takes the step's arguments. The variant may still decline, by returning NotImplemented.
    """

    def decorate(plain: Step) -> Step:
        @wraps(plain)
        def step(*args: Any, **options: Any) -> Any:
            if (when is None or when(*args, **options)) and not _plain_only.get():
                result = _variant(module, plain.__name__)(*args, **options)
                if result is not NotImplemented:
                    return result
            return plain(*args, **options)

        return cast("Step", step)

    return decorate


@contextmanager
def plain_only() -> Iterator[None]:
    token = _plain_only.set(True)
    try:
        yield
    finally:
        _plain_only.reset(token)


@cache
def _variant(module: str, name: str) -> Any:
    return getattr(import_module(f"lodestar_ref.fast.{module}"), name)
