"""Survival curves, and weights that correct for censoring."""
