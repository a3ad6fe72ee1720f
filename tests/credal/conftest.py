import pytest


@pytest.fixture(params=["as shipped", "as if large"])
def every_route(request, monkeypatch):
    """Brute force can check only small models, so send those down the routes for large ones too."""
    if request.param == "as if large":
        monkeypatch.setattr("exactcp.credal.statements.TINY_SIZE", 0)
        monkeypatch.setattr("exactcp.polyhedra.polytope._LISTED_SIZE", 0)
        monkeypatch.setattr("exactcp.polyhedra.hull._FEW_COORDINATES", 0)
