"""`python -m insightrank`."""

from insightrank.cli.app import start

start()
