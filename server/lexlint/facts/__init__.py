"""Many entries at once as arrays, and what is counted and indexed from them."""
