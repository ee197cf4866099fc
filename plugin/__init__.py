"""Everything below the user interface."""
