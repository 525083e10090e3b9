"""Caches for functions of text. Each holds a few filings' worth, so memory stays flat over many files."""

from functools import lru_cache

cached_by_label = lru_cache(maxsize=1 << 12)
cached_by_word = lru_cache(maxsize=1 << 14)
