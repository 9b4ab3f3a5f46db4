"""Text stands where other entries have only elements.

    <sense>because, due to</sense>

Programs that read the dictionary by its tags will not see this text. Text between the entries is
reported too, unless it is in long passages that have yet to be marked up: the summary counts those.

Fix: wrap it in the element that usually holds it, or move it into its neighbour.
"""

# The repairs are those of `misplaced_element`, when all that they move is text.
