"""What an editor has open and what it asks, with no word of any protocol. Offsets are in bytes of UTF-8."""
