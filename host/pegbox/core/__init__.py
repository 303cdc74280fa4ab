"""Games, saves and settings. Nothing here imports pygame."""
