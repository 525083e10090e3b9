"""A document in the light of earlier ones: finding them, and telling what has changed since."""
