"""Go positions: from SGF and back, and their eight orientations."""
