"""A view in, text out, through Jinja."""
