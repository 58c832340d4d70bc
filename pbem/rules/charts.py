"""These names live in `pbem.kit.charts`."""

from pbem.kit.charts import Area, Chart, Mark, MarkKind, Move, Piece, Side, Sight, Traces

__all__ = ["Area", "Chart", "Mark", "MarkKind", "Move", "Piece", "Side", "Sight", "Traces"]
