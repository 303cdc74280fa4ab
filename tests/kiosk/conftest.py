import pytest

from pegbox.kiosk import backlight


@pytest.fixture(autouse=True)
def light(tmp_path, monkeypatch):
    """Where the backlight would be. No test touches a real one."""
    monkeypatch.setattr(backlight, "FOLDER", tmp_path / "backlight")
    return tmp_path / "backlight" / "panel"
