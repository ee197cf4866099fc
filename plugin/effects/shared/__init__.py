"""Code that several effects use."""
