"""Check This Installation: draws each effect, and compares it with its reference picture."""
