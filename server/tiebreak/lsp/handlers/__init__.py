"""One module a group of messages. Each has `register(server)`, which `main.py` calls."""
