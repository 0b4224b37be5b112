"""The calls for attempts, dailies, replays, printing and challenges."""
