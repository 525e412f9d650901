"""A Mediated Conclusion, its shorter form the Express Verification, and the brief behind them."""

# The dialect of the dossier that holds one conclusion, and borrows its brief.
MEDIATION = "mediation"


def dossier_name(path: str) -> str:
    """The file may be in a plan's dossier too, which may be named after it."""
    return f"{path} ({MEDIATION})"
