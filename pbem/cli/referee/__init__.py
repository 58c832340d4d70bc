"""Commands for referees."""
