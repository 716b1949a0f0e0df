"""What a scaler learns from the training rows."""

from collections.abc import Iterator

from conformance.operations.scaling.reference import FITS
from conformance.protocol.case import Case
from conformance.standalone.wire import arguments_of, to_wire
from conformance.text import one_line


def steps(case: Case) -> Iterator[str]:
    fields = {k: v for k, v in arguments_of(case.request).items() if not k.endswith("transform")}
    yield from ["", "Learnt from the samples, by column:"]
    for name, value in FITS[case.request["op"]](**fields)._asdict().items():
        yield f"  {name}: {one_line(str(to_wire(value)))}"
