# As much of MicroPython as main.py uses, for mypy.

class Pin:
    IN: int
    OUT: int
    PULL_UP: int
    def __init__(self, id: int | str, mode: int = ..., pull: int = ...) -> None: ...
    def value(self, level: int = ..., /) -> int: ...
