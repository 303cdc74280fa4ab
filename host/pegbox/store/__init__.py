"""All SQL: saves, scores, usage, and recovery from a bad disk."""
