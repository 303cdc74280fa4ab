"""The `pegbox` command: one module for each subcommand."""
