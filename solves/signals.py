from django.dispatch import Signal

# Sent with `attempt`, inside the transaction that finished it. Its player is locked.
solve_recorded = Signal()

# Sent with `attempt`, after the commit that finished it or gave it up in a contest.
contest_attempt_ended = Signal()

# Sent with `player`, locked, when which of their past solves count has changed. If `solve_ids`
# comes too, no solve but those has changed.
solves_changed = Signal()
