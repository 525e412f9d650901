"""Review and research reports, the synthesis made from them, and the files beside it."""
