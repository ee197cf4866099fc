"""The Processing provider: one module for each algorithm."""
