"""Ranking metrics, baselines and confidence intervals."""
