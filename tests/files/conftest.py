import pytest


@pytest.fixture
def written(tmp_path):
    """A function that writes text or bytes to a file, exactly, and returns its path. JSON gets its usual ending."""

    def write(content, name=None):
        path = tmp_path / (name or ("data.json" if content[:1] in ("{", "[") else "data.csv"))
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
