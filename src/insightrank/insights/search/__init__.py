"""The top-k search of spreadsheets and reports, after Tang et al. (2017)."""
