"""What is wrong only beside another field: what goes with what, house style, sequences, agreement."""
