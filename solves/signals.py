from django.dispatch import Signal

# Sent with `attempt`, inside the transaction that finished it. Its player is locked.
solve_recorded = Signal()

# Sent with `player`, locked, when which of their past solves count has changed.
solves_changed = Signal()
