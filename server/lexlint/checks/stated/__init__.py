"""Rules that a team states, and the style guide that the dictionary follows."""
