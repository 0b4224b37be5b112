"""What a player has done: profile, history, charts, a finish's summary, and their own data."""
