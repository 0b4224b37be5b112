from django.dispatch import Signal

# Sent with `guest` and `player`, both locked, inside the transaction that then deletes the guest.
guest_adopted = Signal()
