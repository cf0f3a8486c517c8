"""The method of Akhtar et al. 2017, a module per step.

1 `tries`, 2 `candidates`, 3 `rules`, 4 `operators`, 5 `predictions` and `fallback`.
"""
