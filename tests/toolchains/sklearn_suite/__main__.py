"""From tests/toolchains: `python -m sklearn_suite [MODULE ...] [pytest's options]`."""

import os
import sys
from pathlib import Path

import pytest
import sklearn

from .selection import MODULES

os.chdir(Path(sklearn.__file__).parent)
given = sys.argv[1:]
modules = [] if any(".py" in argument for argument in given) else MODULES
apart = ["-c", Path(__file__).with_name("pytest.ini"), "--rootdir=.", "--confcutdir=."]
sys.exit(pytest.main([*map(str, apart), *modules, *given]))
