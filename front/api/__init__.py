"""The API calls that join several apps."""
