"""`gliomaseg outcome`: features against survival or a class. It needs no torch."""
