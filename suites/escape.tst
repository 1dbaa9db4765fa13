# Escape route: has a group a way out, before and after the correction for
# being surrounded? Only "none" and "some" are judged, because the amount
# depends on each engine's influence map.
#
# In the constructed positions, which come first, the answer follows from the
# written rule in docs/engine.md. The others are from games sampled from
# KataGo's policy, and are model-labelled by GNU Go 3.8's `dragon_data`: an
# escape route of 25 or more, or of 0 and surrounded.

loadsgf games/escape-alone-centre.sgf
# A lone stone in the centre.
#CATEGORY=OPEN
1 escape_route K10
#? [[1-9][0-9]*]

# Nothing surrounds it, so nothing is taken off.
#CATEGORY=OPEN
2 corrected_escape_route K10
#? [[1-9][0-9]*]

loadsgf games/escape-alone-corner.sgf
# A lone white stone on the 3-3 point.
#CATEGORY=OPEN
3 escape_route C3
#? [[1-9][0-9]*]

loadsgf games/escape-alone-small.sgf
# On 9x9 the points four steps away are on or near the edge.
#CATEGORY=OPEN
4 escape_route E5
#? [[1-9][0-9]*]

loadsgf games/escape-wall-behind.sgf
# A hostile wall on one side leaves the other open.
#CATEGORY=OPEN
5 escape_route E11
#? [[1-9][0-9]*]

# One wall does not surround.
#CATEGORY=OPEN
6 corrected_escape_route E11
#? [[1-9][0-9]*]

loadsgf games/escape-pincered.sgf
# Pincered on the side, but with its head well out.
#CATEGORY=OPEN
7 escape_route J3
#? [[1-9][0-9]*]

loadsgf games/escape-open-box.sgf
# Walls on three sides; the group leaves by the fourth.
#CATEGORY=OPEN
8 escape_route K8
#? [[1-9][0-9]*]

loadsgf games/escape-sealed-centre.sgf
# A solid wall all round.
#CATEGORY=SEALED
9 escape_route J9
#? [0]

# The correction leaves 0 as it is.
#CATEGORY=SEALED
10 corrected_escape_route J9
#? [0]

loadsgf games/escape-sealed-corner.sgf
# A living corner group has no escape route either.
#CATEGORY=SEALED
11 escape_route A3
#? [0]

loadsgf games/escape-sealed-side.sgf
# A wall and the edge.
#CATEGORY=SEALED
12 escape_route H2
#? [0]

loadsgf games/escape-narrow-gap.sgf
# A path cannot pass between two hostile stones.
#CATEGORY=GAP
13 escape_route J9
#? [0]

loadsgf games/escape-two-point-gap.sgf
# Each point of a two-point gap has a hostile stone beside it.
#CATEGORY=GAP
14 escape_route J9
#? [0]

loadsgf games/escape-along-the-edge.sgf
# A path does not crawl along the first line.
#CATEGORY=EDGE
15 escape_route H2
#? [0]

loadsgf games/escape-loose-ring.sgf
# Paths leave the loose ring, but the group is surrounded.
#CATEGORY=CORRECTED
16 corrected_escape_route J10
#? [0]

loadsgf games/escape-loose-side.sgf
# Surrounded against the edge, despite the gap above.
#CATEGORY=CORRECTED
17 corrected_escape_route H3
#? [0]

loadsgf games/escape-mail-tight.sgf
# Four stones and the edge surround a single stone.
#CATEGORY=CORRECTED
18 corrected_escape_route K19
#? [0]

loadsgf games/13x13-003.sgf 70
#CATEGORY=GAME
19 corrected_escape_route L4
#? [0]

loadsgf games/19x19-031.sgf 120
#CATEGORY=GAME
20 corrected_escape_route D8
#? [0]

loadsgf games/13x13-040.sgf 70
#CATEGORY=GAME
21 corrected_escape_route J2
#? [0]

loadsgf games/19x19-020.sgf 120
#CATEGORY=GAME
22 corrected_escape_route E3
#? [0]

loadsgf games/19x19-034.sgf 120
#CATEGORY=GAME
23 corrected_escape_route C3
#? [0]

loadsgf games/19x19-003.sgf 120
#CATEGORY=GAME
24 corrected_escape_route S2
#? [0]

loadsgf games/9x9-068.sgf 36
#CATEGORY=GAME
25 corrected_escape_route G2
#? [0]

loadsgf games/19x19-017.sgf 120
#CATEGORY=GAME
26 corrected_escape_route F16
#? [[1-9][0-9]*]

loadsgf games/19x19-037.sgf 120
#CATEGORY=GAME
27 corrected_escape_route B16
#? [[1-9][0-9]*]

loadsgf games/19x19-019.sgf 90
#CATEGORY=GAME
28 corrected_escape_route N16
#? [[1-9][0-9]*]

loadsgf games/19x19-011.sgf 90
#CATEGORY=GAME
29 corrected_escape_route C13
#? [[1-9][0-9]*]

loadsgf games/19x19-032.sgf 90
#CATEGORY=GAME
30 corrected_escape_route B3
#? [[1-9][0-9]*]

loadsgf games/19x19-027.sgf 90
#CATEGORY=GAME
31 corrected_escape_route C12
#? [[1-9][0-9]*]

loadsgf games/19x19-020.sgf 60
#CATEGORY=GAME
32 corrected_escape_route J9
#? [[1-9][0-9]*]
