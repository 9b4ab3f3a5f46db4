"""The first stage: rules that say what is wrong with a sentence as an example."""
