"""The shapes of this app's calls."""
