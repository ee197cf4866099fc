"""Passes as plain data, and the executors that run them."""
