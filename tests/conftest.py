def pytest_collection_modifyitems(items):
    """The tests that drive DVC take a worker longest, so they start first."""
    items.sort(key=lambda item: not item.path.name.startswith("test_dvc"))
