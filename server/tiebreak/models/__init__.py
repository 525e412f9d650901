"""The way to a model: back ends, the user's consent, the gate, and the fence around text."""
