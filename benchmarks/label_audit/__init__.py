"""How true the labels are: recall, chance matches, precision, and agreement with HiTab's marks."""
