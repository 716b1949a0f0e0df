import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def plain_arithmetic():
    """For comparing to the bit with scikit-learn. A fused build would fail by no fault of ours."""
    from conformance.standalone.probe import fused_steps

    if fused := fused_steps():
        pytest.skip(f"this scikit-learn build's arithmetic differs in: {', '.join(fused)}")
