"""`python -m insightrank`."""

from insightrank.cli.app import main

main()
