"""B3 to B5, B10 to B12, C1 to C3, C14: paying, producing, trading and building."""
