"""One module a group of messages. Each has `register(server)`, and is found by being here."""
