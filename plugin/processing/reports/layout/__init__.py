"""Makes reports as ordinary print layouts. It knows nothing of what they are about."""
