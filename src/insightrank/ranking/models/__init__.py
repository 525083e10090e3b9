"""The models. Each file holds a network, what it reads at a time, and how it learns."""
