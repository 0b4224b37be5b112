"""Solves, grades and generates Sudoku in plain Python. Nothing here imports Django."""
