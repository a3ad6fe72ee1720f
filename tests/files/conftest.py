import pytest


@pytest.fixture
def written(tmp_path):
    """A function that writes text or bytes to a file, exactly, and returns its path."""

    def write(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
