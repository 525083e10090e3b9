"""The insight types. Each module states its null hypothesis, tests a panel, and words what it finds."""
