"""Small pictures of a game, painted by its own painter."""

import logging
from functools import reduce
from random import Random

import pygame
from pygame import Rect

from pegbox import Illegal, View
from pegbox.core import boards
from pegbox.core.deaths import Deaths
from pegbox.core.game import Game
from pegbox.core.guard import PluginFault
from pegbox.ui.kit.canvas import Frame, SurfaceCanvas
from pegbox.ui.kit.look import THEME
from pegbox.ui.kit.sprites import Sprites

log = logging.getLogger(__name__)


def preview_canvas(picture: pygame.Surface, sprites: Sprites) -> SurfaceCanvas:
    """With no bars around it, the board is about six units across."""
    picture.fill(THEME.hole)
    return SurfaceCanvas(picture, Frame(sprites), unit=max(1, min(picture.get_size()) // 6))


class Previews:
    """A preview that fails is logged once, and replaced by the game's initial."""

    def __init__(self, deaths: Deaths) -> None:
        self._deaths = deaths
        self._failed: set[tuple[str, str | None]] = set()

    def draw(self, canvas: SurfaceCanvas, rect: Rect, game: Game, board: str | None = None) -> None:
        """The start of a preset board, or else the game's demo part of the way through."""
        canvas.box(rect, THEME.hole)
        inner = rect.inflate(-canvas.unit // 4, -canvas.unit // 4)
        if (game.id, board) not in self._failed and (board is not None or game.demo) and min(inner.size) > 0:
            sprites = canvas.frame.sprites
            try:
                canvas.surface.blit(sprites.get(self._paint, sprites, inner.size, game, board), inner)
                return
            except (PluginFault, Illegal) as error:
                log.error("%s cannot be previewed: %s", game.id, error, exc_info=error)
                self._failed.add((game.id, board))
        canvas.text(inner, game.title[:1], size=inner.height * 0.6, colour=THEME.button, bold=True)

    def _paint(self, sprites: Sprites, size: tuple[int, int], game: Game, key: str | None) -> pygame.Surface:
        picture = pygame.Surface(size)
        with self._deaths.watch(game.id, "card"):
            if key is not None and (board := boards.named(game, key)):
                state = game.start(board.deal(game, Random(0)))
            else:
                assert game.demo is not None
                moves = game.demo.moves[: len(game.demo.moves) * 2 // 3]
                state = reduce(game.apply, moves, game.start(game.demo.puzzle))
            game.paint(preview_canvas(picture, sprites), View(state, preview=True))
        return picture
