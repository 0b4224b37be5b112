"""The calls for profiles and own data."""
