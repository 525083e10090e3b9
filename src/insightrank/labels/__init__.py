"""Insights and sentences to importance labels and their evidence."""
