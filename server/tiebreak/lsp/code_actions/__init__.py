"""Code actions that belong to no feature. Each module is like a feature's `offers` view."""
