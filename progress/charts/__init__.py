"""The geometry of the SVG charts. A series is one path, so more solves add no elements."""
