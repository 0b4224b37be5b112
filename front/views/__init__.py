"""Home, a game's link, the result and a player's own puzzle."""
