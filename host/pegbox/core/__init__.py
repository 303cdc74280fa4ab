"""Plugins, boards and the game in progress. Nothing here imports pygame."""
