"""The referee's database: logs, openings and secrets, and the tables derived from them."""
