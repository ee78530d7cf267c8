"""Compiled loops: arrays in, arrays out, no checks.

A row of a 2-D argument is one feature. An argument with a single row is shared by all features.
Kernels that call each other live in one file, because numba's cache misses edits to other files.
"""
