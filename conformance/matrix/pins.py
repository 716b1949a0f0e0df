"""The one table of pinned versions."""

from typing import NamedTuple

from conformance.protocol.versions import minor_version


class Pin(NamedTuple):
    sklearn: str
    scipy: str
    numpy: str
    python: str
    """A range in which all three have wheels, as a request to uv."""

    @property
    def version(self) -> str:
        return minor_version(self.sklearn)

    @property
    def requirements(self) -> list[str]:
        return [f"scikit-learn=={self.sklearn}", f"scipy=={self.scipy}", f"numpy=={self.numpy}"]


PINS = (
    Pin("0.22.2.post1", "1.4.1", "1.18.5", "3.8"),
    Pin("0.23.2", "1.5.4", "1.19.5", "3.8"),
    Pin("0.24.2", "1.6.3", "1.20.3", ">=3.8,<3.10"),
    Pin("1.0.2", "1.7.3", "1.21.6", ">=3.8,<3.11"),
    Pin("1.1.3", "1.9.3", "1.23.5", ">=3.8,<3.12"),
    Pin("1.2.2", "1.10.1", "1.24.4", ">=3.8,<3.12"),
    Pin("1.3.2", "1.11.4", "1.25.2", ">=3.9,<3.12"),
    Pin("1.4.2", "1.12.0", "1.26.4", ">=3.9,<3.13"),
    Pin("1.5.2", "1.13.1", "2.0.2", ">=3.9,<3.13"),
    Pin("1.6.1", "1.14.1", "2.1.3", ">=3.10,<3.14"),
    Pin("1.7.2", "1.15.3", "2.2.6", ">=3.10,<3.14"),
    Pin("1.8.0", "1.16.3", "2.3.5", ">=3.11,<3.15"),
    Pin("1.9.1", "1.17.1", "2.4.6", ">=3.11,<3.15"),
    Pin("1.10.0", "1.18.1", "2.5.5", ">=3.12,<3.15"),
)
GOLDEN = PINS[-1]
"""The version whose answers the fixtures expect."""
