"""A replacement is reached however its step is."""

import functools
import threading

import pytest

from conformance.protocol.substitution import replaced, replacing


def step(value):
    return value + 1


TABLE = {"step": step}


class Holder:
    def method(self, value):
        return step(value)

    def through_super(self, value):
        return super().__hash__() * 0 + value


def by_default(value, call=step):
    return call(value)


def doubled(value):
    return 2 * step(value)


@pytest.mark.parametrize("route", [step, TABLE["step"], Holder().method, by_default])
def test_every_route_reaches_the_replacement_and_only_while_it_lasts(route):
    with replaced([(step, doubled)]):
        assert route(1) == 4
    assert route(1) == 2


def test_a_method_with_a_closure_can_be_replaced():
    with replaced([(Holder.through_super, lambda self, value: -value)]):
        assert Holder().through_super(3) == -3
    assert Holder().through_super(3) == 3


def test_replacements_wrap_one_another():
    assert replacing(by_default, (step, doubled), (step, lambda value: step(value) + 100))(1) == 104


def test_an_exception_leaves_the_step_as_it_was():
    with pytest.raises(ZeroDivisionError), replaced([(step, lambda value: 1 / 0)]):
        step(1)
    assert step(1) == 2


def test_another_thread_sees_the_original():
    seen = []
    with replaced([(step, doubled)]):
        thread = threading.Thread(target=lambda: seen.append(step(1)))
        thread.start()
        thread.join()
    assert seen == [2]


@pytest.mark.parametrize("unfit", [functools.cache(step), len, lambda: (yield)])
def test_what_cannot_be_replaced_is_refused(unfit):
    with pytest.raises(TypeError, match="cannot be replaced"), replaced([(unfit, doubled)]):
        pass
