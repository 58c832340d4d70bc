"""Finding signed messages in files and mail."""
