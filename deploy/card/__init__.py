"""The SD card as the owner's whole interface. pegbox-card.service runs this, at boot and at shutdown.

`__main__`, `program`, `screen` and `files` run on the system's Python, since there may be no Pegbox yet.
The others import Pegbox, so they run in the installed version's venv.
"""
