"""Building a pinned environment with the real uv, offline, from stand-in wheels."""

import sys
import zipfile

import pytest

from conformance.matrix import environments
from conformance.matrix.environments import READY, UnavailableError, pinned_environment
from conformance.matrix.pins import Pin

PIN = Pin("1.0", "1.0", "1.0", sys.executable)
OVERRIDE = 'override-dependencies = ["numpy==2.0"]'
PROBE = """
import json
from importlib.metadata import version
names = {"sklearn": "scikit-learn", "scipy": "scipy", "numpy": "numpy"}
print(json.dumps({key: version(name) for key, name in names.items()} | {"python": "", "platform": ""}))
"""


def wheel(folder, name, version, tag="py3-none-any"):
    with zipfile.ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as archive:
        info = f"{name}-{version}.dist-info"
        archive.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
        )
        archive.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}")
        archive.writestr(f"{info}/RECORD", "")


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in ("scikit_learn", "scipy", "numpy"):
        wheel(tmp_path, name, "1.0")
    wheel(tmp_path, "numpy", "2.0")
    (tmp_path / "probe.py").write_text(PROBE, "utf-8")
    monkeypatch.setattr(environments, "SCRIPTS", tmp_path)
    settings = {"UV_OFFLINE": 1, "UV_FIND_LINKS": tmp_path, "UV_CACHE_DIR": tmp_path / "uv"}
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_users_project_does_not_steer_the_build(project, monkeypatch):
    (project / "pyproject.toml").write_text(f"[tool.uv]\n{OVERRIDE}", "utf-8")
    (project / "overrides.txt").write_text("numpy==2.0", "utf-8")
    monkeypatch.setenv("UV_OVERRIDE", str(project / "overrides.txt"))
    assert pinned_environment(PIN, project / "cache").build.numpy == "1.0"


def test_other_versions_than_the_pins_are_never_cached(project, monkeypatch):
    (project / "global.toml").write_text(OVERRIDE, "utf-8")
    monkeypatch.setenv("UV_CONFIG_FILE", str(project / "global.toml"))
    with pytest.raises(UnavailableError, match=r"numpy 2\.0 in place of"):
        pinned_environment(PIN, project / "cache")
    assert not list(project.glob(f"cache/*/{READY}"))


def test_a_wrong_environment_in_the_cache_is_built_again(project):
    pinned_environment(PIN, project / "cache")
    (ready,) = project.glob(f"cache/*/{READY}")
    ready.write_bytes(ready.read_bytes().replace(b'"numpy":"1.0"', b'"numpy":"2.0"'))
    assert pinned_environment(PIN, project / "cache").build.numpy == "1.0"


def test_a_missing_wheel_is_named_and_not_the_hint_after_it(project):
    wheel(project, "scipy", "3.0", "py3-none-linux_s390x")
    with pytest.raises(UnavailableError, match=r"scipy==3\.0 has no .*wheels.*use x86-64"):
        pinned_environment(PIN._replace(scipy="3.0"), project / "cache")
