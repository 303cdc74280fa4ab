import pytest

from pegbox import language


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    language.speak("en")
