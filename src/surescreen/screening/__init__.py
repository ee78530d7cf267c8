"""Score every feature against an outcome, rank the features and keep the best."""
