"""Live contests: one link, one countdown, everyone on the same game."""
