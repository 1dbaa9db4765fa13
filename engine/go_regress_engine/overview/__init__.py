"""A look at the whole board: where to play, whose each point will be, and who leads.

The patterns and the worths see only a few points round each place. The overview is a small
convolutional network that reads the six steps' findings everywhere at once.
"""
