"""Games that are played with no network: handing them out, and taking them back."""
