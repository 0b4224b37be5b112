from django.dispatch import Signal

# Sent with `player`, locked, inside the transaction that changed whether others may see them.
# `ban_changed` comes too if that was a ban, or the lifting of one. See `services.listing`.
listing_changed = Signal()

# Sent with `player`, locked, and `old_name`, once they have chosen the new name asked of them.
renamed = Signal()
