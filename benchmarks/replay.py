"""An adapter that costs next to nothing: it prints the stored replies that its argument names."""

import sys
from pathlib import Path

import msgspec


class Message(msgspec.Struct):
    id: str


decode = msgspec.json.Decoder(Message).decode
replies = {decode(line).id: line for line in Path(sys.argv[1]).read_bytes().splitlines(True)}
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(replies[decode(line).id])
    sys.stdout.buffer.flush()
