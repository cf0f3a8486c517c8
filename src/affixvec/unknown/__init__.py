"""Vectors for unknown words: their analyses and n-grams, the estimator, and its explanations."""
