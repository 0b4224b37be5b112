"""What a finished attempt shows about how it was played."""
