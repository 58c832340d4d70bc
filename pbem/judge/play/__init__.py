"""A turn's course: orders and their receipts, the clock, the lock, the run and rulings."""
