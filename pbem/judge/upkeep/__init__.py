"""Looking after a home: backups, and moving games to another home or database."""
