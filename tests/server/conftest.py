import pytest

from tests.skills.targets.hosting import host_site


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def site(tmp_path, monkeypatch):
    yield from host_site(tmp_path, monkeypatch)
