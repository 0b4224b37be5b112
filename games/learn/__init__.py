"""Puts the engine's steps into words and pictures, for hints and the learn pages."""
