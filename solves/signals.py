from django.dispatch import Signal

# Sent with `attempt`, inside the transaction that finished it. Its player is locked.
solve_recorded = Signal()

# Sent with `attempt`, inside the transaction that is about to finish it. Its player is locked.
# The one receiver returns how many milliseconds its game takes an average player.
expected_time_wanted = Signal()

# Sent with `player`, who may be None, and `code`. The one receiver returns their attempt in that
# contest, and whether it is new.
contest_attempt_wanted = Signal()

# Sent with `attempt`, after the commit that finished it or gave it up in a contest.
contest_attempt_ended = Signal()

# Sent with `player`, locked, when which of their past solves count has changed. If `solve_ids`
# comes too, no solve but those has changed.
solves_changed = Signal()

# Sent with `game_ids`, inside the transaction that deleted a counted solve of each.
solves_deleted = Signal()
