"""The search for tours. docs/eptaxia.md explains the method."""
