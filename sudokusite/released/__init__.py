"""Keeps the names that releases offered working, after their code has moved or gone out of use."""
