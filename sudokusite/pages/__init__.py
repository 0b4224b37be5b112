"""The pages and calls that join several apps."""
