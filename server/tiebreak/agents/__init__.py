"""What a coding agent gets: a skill, the answers to its hooks, and the set-up of both."""
