"""One folder a feature. The registry finds each, and runs the rules of its `FAMILY`."""
