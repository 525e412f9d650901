"""English as plans write it: words, negation, amounts, and the subjects that they are about."""
