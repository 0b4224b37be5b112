"""The lessons, and the classic route."""
