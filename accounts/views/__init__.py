"""The pages for accounts and settings."""
