"""What the host asks for."""

import os

_FILE = ".waymark-request"


class Request:
    """Texts by key. The host writes each key and each text with a NUL after it, and may repeat a key."""

    def __init__(self) -> None:
        with open(_FILE, "rb") as file:
            words = file.read().decode().split("\0")[:-1]
        os.remove(_FILE)
        self._texts: dict[str, list[str]] = {}
        for key, text in zip(words[::2], words[1::2], strict=True):
            self._texts.setdefault(key, []).append(text)

    def all(self, key: str) -> list[str]:
        return self._texts.get(key, [])

    def one(self, key: str) -> str:
        return self._texts[key][0]

    def has(self, key: str) -> bool:
        return key in self._texts
