from django.dispatch import Signal

# Sent with `ids`, inside the transaction that gave those games another level.
games_moved = Signal()
