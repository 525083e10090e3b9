"""What an analyst would work out from the tables: margins, what drove a change, and what diverges."""
