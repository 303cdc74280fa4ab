"""A bounded cache of drawn things. Blitting one is many times faster than drawing it again."""

from collections.abc import Callable, Hashable

import pygame

Maker = Callable[..., pygame.Surface]
_ENTRY_PIXELS = 100  # what an entry costs besides its pixels, so that tiny ones are bounded too


class Sprites:
    """Two generations. When the young one is full it becomes the old one, and the old one goes."""

    def __init__(self) -> None:
        self._young: dict[Hashable, pygame.Surface] = {}
        self._old: dict[Hashable, pygame.Surface] = {}
        self._pixels = 0
        self._size = (0, 0)
        self._budget = 0

    def fit(self, size: tuple[int, int]) -> None:
        """Size the cache for a screen. Nothing drawn for another size is of use."""
        if size != self._size:
            self._young, self._old, self._pixels = {}, {}, 0
            self._size, self._budget = size, size[0] * size[1] * 3 // 2

    def get(self, make: Maker, *args: Hashable) -> pygame.Surface:
        """What `make(*args)` returns."""
        key = (make, args)
        sprite = self._young.get(key)
        if sprite is None:
            sprite = self._old.pop(key, None) or make(*args)
            self._pixels += sprite.width * sprite.height + _ENTRY_PIXELS
            if self._pixels > self._budget:
                self._young, self._old, self._pixels = {}, self._young, 0
            self._young[key] = sprite
        return sprite
