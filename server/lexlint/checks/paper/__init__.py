"""The method of Rodrigues, Zajic, Doermann, Bloodgood and Ye (2011): n-gram models of tag sentences."""
