"""Values from closed sets."""
