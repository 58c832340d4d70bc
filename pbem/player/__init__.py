"""The player's side: keys, joining, checking, signing and reading. It opens no database."""
