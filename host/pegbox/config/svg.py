"""Draws an SVG logo, in a process of its own: one small filter can keep resvg busy for minutes."""

import re
import sys
from xml.etree import ElementTree

import fontpkg_atkinson_hyperlegible
import fontpkg_fira_sans
import resvg_py

SIDE = 512  # pixels
_FACE = "Atkinson Hyperlegible"
_INSIDE = r"(?is)\s*(data:[^#,]*,.*|#[^/\\]*|)"  # resvg takes any other link for the name of a file


def answer() -> None:
    """Turn the SVG on standard input into a PNG on standard output, or exit with the cause."""
    root = ElementTree.fromstring(sys.stdin.buffer.read().decode())
    root.set("xmlns", "http://www.w3.org/2000/svg")  # resvg leaves out the text of a file that lacks this
    for tag in (tag for kind in ("image", "feImage", "use") for tag in root.iterfind(f".//{{*}}{kind}")):
        for name, link in tag.items():
            if name.endswith("href") and not re.fullmatch(_INSIDE, link):
                sys.exit(f"it needs another file, {link[:80]!r}, which must be embedded in it")
    picture = resvg_py.svg_to_bytes(
        ElementTree.tostring(root, "unicode"),
        width=SIDE,
        height=SIDE,
        dpi=96,  # or a size in millimetres is refused
        skip_system_fonts=root.find(".//{*}text") is None,
        font_dirs=[str(fontpkg_atkinson_hyperlegible.ROOT), str(fontpkg_fira_sans.ROOT)],
        log_information=True,  # on standard output, ahead of the picture
        font_family=_FACE,
        serif_family=_FACE,  # which stands in for any face that is missing
    )
    sys.stdout.buffer.write(picture)
