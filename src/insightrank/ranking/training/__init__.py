"""Fitting a model to a corpus. This is the only package that needs torch."""
