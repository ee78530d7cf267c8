"""Screening that also finds features which matter only jointly; docs/iterative.md defines it."""

import numpy as np

from surescreen.arrays import Floats, Ints
from surescreen.kernels.stepwise import TIE
from surescreen.screening.block import Block
from surescreen.screening.classes import mv
from surescreen.screening.cutoffs import ascending
from surescreen.screening.cuts import cuts
from surescreen.screening.distance import dc_rosis
from surescreen.screening.model_search import Model, Search
from surescreen.screening.procedure import Procedure
from surescreen.screening.working_model import Target, leading_components, regressors, target

MARGINALS = {"continuous": dc_rosis, "survival": cuts, "classes": mv}

# How many principal components each factor-adjusted start takes out
FACTORS = (1, 3, 8)
# Subspace iteration needs a few more directions than it is asked for.
SEEDS = 12
# How many of the strongest single features each start a walk
SINGLES = 4
MAX_SQUARES = 5


def marginal(block: Block, procedure: Procedure) -> Floats:
    """The default marginal score for the kind of outcome."""
    return MARGINALS[block.kind](block, procedure)


def choose(block: Block, scores: Floats, size: int, procedure: Procedure) -> Ints:
    """Return the positions of min(size, p) features, best first, given their marginal `scores`.

    The members of the best small regression come first. The other places go in turn to the
    marginal ranking, and to the features whose best model comes closest to that regression.
    The order does not depend on `size`.
    """
    rows, by_margin = regressors(block.values), ascending(-scores)
    p = len(rows)
    factors = leading_components(rows, rows[by_margin[:SEEDS]])[: max(FACTORS)]
    empty = np.empty(0, np.intp)
    first, first_gaps = _search([rows], factors, target(block, rows[empty]), [])

    refitted = target(block, rows[first.members])
    curved = _curved(rows, first.members, refitted)
    best, gaps = _search([rows, rows[curved] ** 2], factors, refitted, [first.members])

    # A square stands for its feature.
    owners = np.concatenate([np.arange(p), curved])
    np.minimum.at(first_gaps, owners, gaps)
    by_gap = by_margin[ascending(first_gaps[by_margin])]
    return _merge(owners[best.members], by_margin, by_gap, min(size, p))


def _search(
    parts: list[Floats], factors: Floats, goal: Target, starts: list[Ints]
) -> tuple[Model, Floats]:
    """The best model of the rows in `parts`, and each row's gap to it in log likelihood."""
    m = sum(len(part) for part in parts)
    search = Search(np.concatenate([*parts, factors]), goal, len(parts[0]), helpers=len(factors))
    singles = ascending(search.additions(np.empty(0, np.intp))[:m])[:SINGLES]
    adjusted = [search.after(m + np.arange(count)) for count in FACTORS if count <= len(factors)]
    best = search.best([*starts, *singles[:, np.newaxis], *adjusted])
    return best, search.samples / 2 * np.log(search.least[:m] / best.loss)


def _curved(rows: Floats, members: Ints, goal: Target) -> Ints:
    """The few features whose squares would lower the loss of the model `members` most."""
    candidates = np.concatenate([rows[members], rows])
    candidates[len(members) :] **= 2
    search, model = Search(candidates, goal, len(rows)), np.arange(len(members))
    ratios = search.additions(model)[len(members) :] / search.loss(model)
    best = ascending(ratios)[:MAX_SQUARES]
    return best[ratios[best] * TIE < 1.0]


def _merge(first: Ints, one: Ints, other: Ints, size: int) -> Ints:
    """After `first`, let two full rankings take turns to name their best feature not yet chosen."""
    chosen = dict.fromkeys(first.tolist())
    turn, waiting = iter(one[:size].tolist()), iter(other[:size].tolist())
    while len(chosen) < size:
        chosen[next(each for each in turn if each not in chosen)] = None
        turn, waiting = waiting, turn
    return np.array(list(chosen)[:size], np.intp)
