"""`python -m sudokusite` is the `sudokusite` command."""

from sudokusite.cli import main

if __name__ == "__main__":
    main()
