"""Measures: scores, the paper's tables, sweeps, and the tests of unknown words."""
