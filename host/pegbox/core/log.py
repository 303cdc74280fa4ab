"""The log. Importing `logging` costs a twentieth of the launch, so that waits for the first message."""

from typing import Any


class Log:
    """Stands for `logging.getLogger(name)`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, method: str) -> Any:
        import logging

        logging.basicConfig(level=logging.INFO, format="pegbox: %(message)s")  # unless it is set up already
        return getattr(logging.getLogger(self._name), method)
