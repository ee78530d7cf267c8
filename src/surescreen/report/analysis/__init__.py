"""The report on one screen of an analyst's own data."""
