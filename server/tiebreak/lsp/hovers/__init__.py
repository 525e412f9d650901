"""One module a kind of hover. Each has `cards(spot)`, and is found by being here."""
