"""The second stage: a classifier that learns what an editor accepts."""
