"""What is wrong only beside another entry: references, relations, and what is said twice."""
