"""`pbem tournament`."""
