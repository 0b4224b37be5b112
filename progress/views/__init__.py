"""The pages for profiles and own data."""
