"""Laying a screen out, by taking strips off a rectangle."""

from pygame import Rect


def cut_top(rect: Rect, height: float, space: int = 0) -> Rect:
    """Take a strip off `rect`, which shrinks."""
    strip = rect.move_to(height=round(height))
    rect.update(rect.left, strip.bottom + space, rect.width, rect.height - strip.height - space)
    return strip


def cut_bottom(rect: Rect, height: float, space: int = 0) -> Rect:
    strip = Rect(rect.left, rect.bottom - round(height), rect.width, round(height))
    rect.height -= strip.height + space
    return strip


def cut_left(rect: Rect, width: float, space: int = 0) -> Rect:
    strip = rect.move_to(width=round(width))
    rect.update(strip.right + space, rect.top, rect.width - strip.width - space, rect.height)
    return strip


def cut_right(rect: Rect, width: float, space: int = 0) -> Rect:
    strip = Rect(rect.right - round(width), rect.top, round(width), rect.height)
    rect.width -= strip.width + space
    return strip


def centred(rect: Rect, width: float, height: float) -> Rect:
    """The middle of `rect`, no larger than this."""
    return Rect(0, 0, min(rect.width, width), min(rect.height, height)).move_to(center=rect.center)
