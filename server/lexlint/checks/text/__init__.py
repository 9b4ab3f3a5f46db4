"""What elements hold: its characters, its words, and whether it is there at all."""
