"""`tiebreak synthesize`: gather the reports, ask a model if there is one, merge and save."""
