"""The generator of the bundled sample. Every company, team, person, place and figure in it is fictional."""
