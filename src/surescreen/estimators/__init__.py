"""scikit-learn estimators over the screening and averaging functions."""
