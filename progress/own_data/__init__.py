"""What a player may do with their own data: download it, hide it and delete it."""
