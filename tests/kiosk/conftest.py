import pytest

from pegbox.kiosk import hardware


@pytest.fixture(autouse=True)
def light(tmp_path, monkeypatch):
    """Where the backlight would be. No test touches a real one."""
    monkeypatch.setattr(hardware, "BACKLIGHTS", tmp_path / "backlight")
    return tmp_path / "backlight" / "panel"
