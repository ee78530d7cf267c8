"""Simulation studies: configuration, data generation, replicates, summaries and verdicts."""
