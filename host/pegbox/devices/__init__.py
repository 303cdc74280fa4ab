"""The window, input devices, the serial panel and systemd."""
