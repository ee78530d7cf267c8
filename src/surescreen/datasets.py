"""Real survival cohorts, read at run time from the SurvSet package."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from surescreen.arrays import Flags, Floats, listing


@dataclass(frozen=True, eq=False)
class Cohort:
    """Features `X`, shape (n, p), with each patient's observed `time` and `event`, shape (n,)."""

    X: pd.DataFrame
    time: Floats
    event: Flags


def load_survset(name: str) -> Cohort:
    """Load the numeric features and the outcome of one of SurvSet's data sets.

    References
    ----------
    Drysdale (2022), SurvSet: an open-source time-to-event dataset repository, arXiv:2203.03094.
    """
    from SurvSet.data import SurvLoader

    loader = SurvLoader()
    names = loader.df_ds.loc[~loader.df_ds["is_td"], "ds"].tolist()
    if name not in names:
        raise ValueError(
            f"SurvSet has no data set {name!r} with one row per patient; "
            f"it has {listing(sorted(names), len(names))}"
        )
    frame = loader.load_dataset(name)["df"].reset_index(drop=True)
    cohort = Cohort(
        frame.loc[:, frame.columns.str.startswith("num_")].copy(),
        frame["time"].to_numpy(np.float64),
        frame["event"].to_numpy() == 1,
    )
    # SurvSet jitters these times, which were recorded to a tenth of a year.
    return replace(cohort, time=cohort.time.round(1)) if name == "DLBCL" else cohort


def load_dlbcl() -> Cohort:
    """Load the diffuse large B-cell lymphoma cohort: 240 patients, 7399 genes, times in years.

    The number in a column's name is the gene ID used in the screening literature.

    References
    ----------
    Rosenwald et al. (2002), New England Journal of Medicine 346, 1937-1947.
    """
    return load_survset("DLBCL")
