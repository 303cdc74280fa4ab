"""A tiny sound plugin, and a way to write it to a file with a fault added."""

from textwrap import dedent

SOURCE = """
import os, random, sys, time
from pygame import Rect
from pegbox import *

class Counter(Rules):
    title = "Counter"
    demo = Demo("goal=3", ("up", "up", "up"))

    def generate(self, options, rng):
        return "goal=3"

    def start(self, puzzle):
        goal = Option("goal", "Goal", low=1, high=9, default=3)
        return (0, goal.read(read_puzzle(puzzle, "goal").get("goal")))

    def apply(self, state, move):
        if move != "up":
            raise Illegal("The only move is up.")
        return (state[0] + 1, state[1])

    def status(self, state):
        return Status(f"Count {state[0]}", phase="won" if state[0] >= state[1] else "playing", score=state[0])

def paint(canvas, view):
    canvas.button(canvas.area.scale_by(0.5), "Up", Action("peg", 1))

def handle(view, action):
    return Step(move="up") if action == Action("peg", 1) else None

@hookimpl
def pegbox_rules():
    return Counter()

@hookimpl
def pegbox_render():
    return paint

@hookimpl
def pegbox_input():
    return handle

good_apply, good_paint = Counter.apply, paint
"""


def write_plugin(folder, more="", name="counter"):
    """`more` runs after the sound plugin's code, and can replace any part of it."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"pegbox_{name}.py"
    path.write_text(SOURCE + dedent(more), encoding="utf-8")
    return path
