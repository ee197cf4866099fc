"""What all the effects of a project share: its wind and its sky."""
