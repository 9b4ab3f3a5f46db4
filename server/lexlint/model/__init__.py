"""What is learned from a dictionary, as counts, and the probabilities that follow from them."""
