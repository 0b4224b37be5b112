"""The steps of what joins several apps: a start, a finish, an adoption and a deletion."""
