"""The language server. It only translates between the protocol and `lexlint.editing`."""
