"""The searches behind the coach, the review and Codemaker. docs/coach.md explains the methods."""
