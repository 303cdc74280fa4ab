"""The window, input devices, sound and systemd."""
