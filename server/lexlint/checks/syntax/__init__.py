"""Text that is not well-formed XML."""
