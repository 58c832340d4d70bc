"""Cards at the table: the orders, how they are written, and how cards move."""
