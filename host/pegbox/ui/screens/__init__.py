"""The screens that every player sees. A kiosk's own are in `pegbox.kiosk`."""
