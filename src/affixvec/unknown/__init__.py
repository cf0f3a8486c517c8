"""Vectors for unknown tokens. `estimator.py` joins the parts, and `fitting.py` learns them."""
