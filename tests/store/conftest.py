import pytest

from tests.support.stored import opened


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path) as store:
        yield store
