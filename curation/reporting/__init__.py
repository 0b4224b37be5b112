"""How a player reports a name or a time: what a place shows them, and filing one of those."""
