"""Sparse, mapped and lazy matrices are read in blocks, and give the results of dense ones."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import surescreen as ss
from surescreen import matrix


class Lazy:
    def __init__(self, values, **names):
        self._values, self.shape, self.widest = values, values.shape, 0
        vars(self).update(names)

    def __getitem__(self, key):
        rows, columns = key
        assert rows == slice(None)
        self.widest = max(self.widest, columns.stop - columns.start)
        return self._values[:, columns].copy()


def mapped(X, folder):
    np.save(folder / "X.npy", X)
    return np.load(folder / "X.npy", mmap_mode="r")


SOURCES = {
    "csr": lambda X, _: sparse.csr_matrix(X),
    "coo": lambda X, _: sparse.coo_array(X),
    "frame": lambda X, _: pd.DataFrame(X).astype(pd.SparseDtype(float, 0)),
    "mapped": mapped,
    "lazy": lambda X, _: Lazy(X),
    "reversed": lambda X, _: X[::-1, ::-1].copy()[::-1, ::-1],
}


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_gives_the_dense_result(source, tmp_path, monkeypatch):
    monkeypatch.setattr(matrix, "CHUNK_VALUES", 2000)
    monkeypatch.setattr("surescreen.screening.reader.BLOCK_VALUES", 500)
    rng = np.random.default_rng(0)
    X = rng.poisson(0.3, (50, 250)) * rng.random((50, 250))
    X[:, 5], y = 0, np.exp(X[:, 200] + rng.normal(size=50))
    for event, options in [
        (None, {"method": "sis"}),
        (None, {"permutations": 5, "stability": 2, "adjust": X[:, 0]}),
        (X[:, 1] == 0, {"method": "cdc", "sufficient": "one-stage", "censoring": "cox"}),
    ]:
        result = ss.screen(SOURCES[source](X, tmp_path), y, event, threads=2, **options)
        expected = ss.screen(X, y, event, **options)
        pd.testing.assert_frame_equal(result.to_frame(), expected.to_frame(), check_exact=True)
        np.testing.assert_array_equal(result.direction, expected.direction)


def test_a_lazy_source_names_its_samples_and_features_and_is_read_in_parts():
    X, ids = np.random.default_rng(1).normal(size=(200, 8000)), [f"s{k}" for k in range(200)]
    source = Lazy(X, samples=ids, features=[f"g{k}" for k in range(8000)])
    result = ss.screen(source, pd.Series(X[:, 7777], ids)[::-1])
    assert result.to_frame()["feature"][0] == "g7777"
    assert source.widest < 3000
    with pytest.raises(ValueError, match="names 200 samples and 1 features"):
        ss.screen(Lazy(X, features=["g"]), X[:, 0])


def test_a_sparse_matrix_is_never_dense_as_a_whole():
    X = sparse.random_array((400, 25_000), density=0.01, format="csc", rng=0)
    ss.screen(X[:, :9], np.arange(400))  # loads the kernels
    tracemalloc.start()
    ss.screen(X, np.arange(400), threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * 25_000 * 8 / 4


@pytest.mark.parametrize("options", [{"method": "iterative"}, {"sufficient": "two-stage"}])
def test_a_joint_method_that_cannot_fit_says_so_before_reading(options):
    source = Lazy(np.broadcast_to(0.0, (5000, 10**9)))
    with pytest.raises(ValueError, match=r"needs about .* GB of memory"):
        ss.screen(source, np.arange(5000), **options)
    assert source.widest == 0


def test_a_hundred_thousand_samples():
    rng = np.random.default_rng(2)
    X = rng.normal(size=(100_000, 3))
    y = np.exp(0.1 * X[:, 2] + rng.normal(size=100_000))
    for outcome, options in [
        ((y,), {"method": "rrcs"}),
        ((y > 1,), {}),
        ((y, X[:, 0] < 3), {}),
        ((y,), {"adjust": X[:, 0]}),
    ]:
        assert ss.screen(X, *outcome, size=1, **options).selected.tolist() == [2]
