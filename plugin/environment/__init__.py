"""What all the effects of a project share: its sun, its sky and its wind."""
