"""JSON for the page's scripts, without repeats, and packed as js/dom.js unpacks it."""

import base64
import gzip

import msgspec


class Pool:
    """Texts by number, each kept once."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self.texts: list[str] = []

    def number(self, text: str) -> int:
        if text not in self._numbers:
            self._numbers[text] = len(self.texts)
            self.texts.append(text)
        return self._numbers[text]


def packed(data: object) -> str:
    return base64.b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()
