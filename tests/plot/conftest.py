import pytest
from matplotlib.figure import Figure


@pytest.fixture
def ax():
    return Figure((6, 5.4)).subplots()
