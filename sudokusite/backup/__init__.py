"""The whole site in one file, which either database and every later release can restore."""
