"""The pages for playing, dailies, replays and printing."""
