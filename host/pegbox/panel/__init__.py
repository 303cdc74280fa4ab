"""The button panel: its serial port and its protocol."""
