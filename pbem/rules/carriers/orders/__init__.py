"""The language of orders. Each order's own reader stands beside its rule."""
