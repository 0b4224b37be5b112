"""Cages on top of the one engine. They only take candidates out of the classic cover."""
