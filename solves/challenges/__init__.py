"""Challenges: a link to a solve, the races against its ghost, and their results."""
