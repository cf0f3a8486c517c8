"""How the words of a language relate. The solver and the unknown-word estimator both read it."""
