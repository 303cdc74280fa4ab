"""The loop, the canvas and the screens."""
