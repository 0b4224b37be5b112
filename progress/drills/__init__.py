"""Drills: positions in which to find one technique’s step, in rounds of five."""
