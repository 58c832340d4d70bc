"""Checks an export, trusting nobody. It never imports the store or the judge."""
