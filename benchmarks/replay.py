"""An adapter that costs next to nothing: it prints the stored replies that its argument names."""

import sys
from pathlib import Path

sys.stdin.buffer.read()
sys.stdout.buffer.write(Path(sys.argv[1]).read_bytes())
