"""The dictionary's side: its headwords and examples, and writing a new one into an entry."""
