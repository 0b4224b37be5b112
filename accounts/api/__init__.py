"""The calls for accounts, tokens and settings."""
