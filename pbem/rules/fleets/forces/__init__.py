"""F2, F3, F5: the deal, and how task forces and hands are kept up."""
