"""The search behind the coach. docs/coach.md explains the method."""
