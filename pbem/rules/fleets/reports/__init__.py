"""What reports and pictures work out from a view."""
