"""The algorithms that make reports."""
