"""Linear predictors that average over sparse models, and their competitors."""
