"""Jobs that are more than one method, or that have a peer of their own."""

from functools import partial

import numpy as np
import peers
import yaml
from cases import SIZES, Case, data, importing

import surescreen as ss
from surescreen.workflow.project import PROJECT


def cases():
    yield Case("`import surescreen`", importing("surescreen"), "`import dcor`", importing("dcor"))
    X, outcomes = data(200, 20_000)

    def ours(method, kind, X=X, **options):
        return partial(ss.screen, X, *outcomes[kind], method=method, threads=1, **options)

    for method, kind, peer in (
        ("rrcs", "continuous", "`kendalltau` loop"),
        ("cox", "survival", "lifelines loop"),
    ):
        theirs = peers.timed(peer, X, *outcomes[kind])
        yield Case(f"Task: {method}, 200 x 20,000", ours(method, kind), peer, theirs)
    holed = np.where(np.random.default_rng(1).random(X.shape) < 0.02, np.nan, X)
    pairwise = ours("dc-sis", "continuous", holed, missing="pairwise")
    yield Case("Task: dc-sis, 2% missing", pairwise, "none missing", ours("dc-sis", "continuous"))
    theirs = peers.timed("`dcor.rowwise`", X, *outcomes["survival"])
    with_fdr = ours("auto", "survival", fdr=0.1)
    yield Case("Task: cuts with fdr, 200 x 20,000", with_fdr, "one `dcor.rowwise`", theirs)
    yield _one_replicate()
    yield _concordance()
    for n, p in SIZES if peers.RSCRIPT else ():
        X, outcomes = data(n, p)
        y = outcomes["continuous"][0]
        for method in ("sma", "gibbs"):
            fit, theirs = (
                partial(ss.SMARegressor(method).fit, X, y),
                peers.timed("`cv.glmnet`", X, y),
            )
            yield Case(f"Task: {method}, {n} x {p:,}", fit, "`cv.glmnet`", theirs)


def _one_replicate():
    X, outcomes = data(200, 2000)
    methods = yaml.safe_load((PROJECT / "config/studies/yang.yaml").read_bytes())["methods"]
    procedures = {
        k: ss.Procedure(m["method"], True, m.get("sufficient")) for k, m in methods.items()
    }
    ours = partial(ss.screen_many, X, *outcomes["survival"], procedures=procedures, threads=1)
    theirs = peers.timed("`dcor.rowwise`", X, *outcomes["survival"])
    return Case(f"Task: yang's {len(methods)} methods, 200 x 2,000", ours, "`dcor.rowwise`", theirs)


def _concordance():
    from sksurv.metrics import concordance_index_ipcw
    from sksurv.util import Surv

    X, outcomes = data(2000, 1)
    (time, event), risk = outcomes["survival"], -X[:, 0]
    outcome, tau = Surv.from_arrays(event, time), np.quantile(time, 0.95)
    return Case(
        "Task: Uno's C with 200 perturbations, n = 2000",
        partial(ss.concordance, time, event, risk, tau),
        "5 calls of scikit-survival",
        lambda: [concordance_index_ipcw(outcome, outcome, risk, tau) for _ in range(5)],
    )
