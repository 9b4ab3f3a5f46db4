"""The language server. It only translates between the protocol and `project.editing`."""
