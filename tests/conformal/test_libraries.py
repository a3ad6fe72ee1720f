"""Audits of real libraries. The faults belong to the pinned versions."""

from fractions import Fraction as F
from importlib.metadata import version

import numpy as np
import pytest
from crepes import ConformalRegressor
from mapie.regression import SplitConformalRegressor
from online_cp import ConformalNearestNeighboursRegressor, ConformalRidgeRegressor
from sklearn.dummy import DummyRegressor

import exactcp as ec

pytestmark = pytest.mark.filterwarnings("ignore:the no. of calibration examples")


def crepes_covers(residuals, residual):
    low, high = ConformalRegressor().fit(np.array(residuals, float)).predict_int(np.zeros(1), confidence=0.9)[0]
    return low <= residual <= high


def mapie_covers(residuals, residual):
    zero = DummyRegressor(strategy="constant", constant=0).fit([[0]], [0])
    model = SplitConformalRegressor(zero, confidence_level=0.9).conformalize(np.zeros((len(residuals), 1)), residuals)
    low, high = model.predict_interval([[0]])[1][0, :, 0]
    return low <= residual <= high


def test_the_versions_are_the_pinned_ones():
    assert [version(name) for name in ("crepes", "mapie", "online-cp")] == ["0.9.1", "1.6.0", "0.4.0"]


@pytest.mark.parametrize("covers", [crepes_covers, mapie_covers])
def test_sound_split_intervals_pass(covers):
    assert ec.audit(covers, ec.Urn(range(1, 101)), 99, 0.1, ignores_order=True)


def test_crepes_rounds_the_level_but_loses_no_coverage():
    assert ec.audit(crepes_covers, ec.Urn(range(1, 11)), 9, 0.1, ignores_order=True).witness.coverage == 1


def test_mapies_refusal_is_not_a_pass():
    with pytest.raises(ec.ScoreError, match="too low"):
        ec.audit(mapie_covers, ec.Urn(range(1, 11)), 9, 0.1, ignores_order=True)


def test_crepes_loses_an_unseen_mondrian_category():
    def covers(calibration, test):
        bins, residuals = map(np.array, zip(*calibration, strict=True))
        model = ConformalRegressor().fit(residuals, bins=bins)
        low, high = model.predict_int(np.zeros(1), bins=np.array([test[0]]), confidence=0.75)[0]
        return low <= test[1] <= high

    verdict = ec.audit(covers, [(0, 1.0), (1, 1.0), (2, 1.0)], 3, 0.25)
    assert (bool(verdict), verdict.witness.coverage) == (False, F(1, 2))


@pytest.mark.parametrize(
    ("regressor", "holds"),
    [(lambda: ConformalRidgeRegressor(a=1), True), (lambda: ConformalNearestNeighboursRegressor(k=1), False)],
)
def test_online_cp_does_not_rescore_its_neighbours(regressor, holds):
    def covers(training, test):
        model, (x, y) = regressor(), np.array(training, float).T
        model.learn_initial_training_set(x[:, None], y)
        return model.compute_p_value(np.array([test[0]], float), test[1], smoothed=False) > 0.25

    verdict = ec.audit(covers, ec.Urn([(0, 0), (1, 1), (3, 3), (7, 0)]), 3, 0.25)
    assert bool(verdict) == holds
    assert holds or verdict.witness.coverage == F(1, 2)
