"""Features, models, training and the model file."""
