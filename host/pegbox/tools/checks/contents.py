"""Comparing a plugin's states."""

import dataclasses
from collections.abc import Mapping, Set


def contents(value: object, depth: int = 0) -> object:
    """A copy that compares by content, also for a class with no __eq__."""
    if depth > 20 or callable(value):
        return None
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
    elif type(value).__eq__ is object.__eq__ and value is not None:
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        value = {name: getattr(value, name, None) for name in names if not name.startswith("__")}
    if isinstance(value, Mapping):
        value = value.items()
    if isinstance(value, Set):
        return sorted(repr(contents(item, depth + 1)) for item in value)
    if isinstance(value, list | tuple):
        return [contents(item, depth + 1) for item in value]
    return repr(value)
