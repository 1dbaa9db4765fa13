# Connection: can two strings be joined, or kept apart?
#
# The answers are model-labelled, by GNU Go 3.8. In the constructed positions,
# which come first, its result is also the one that the position was drawn to
# show. The others are from games sampled from KataGo's policy, and GNU Go
# gives their result in four orientations of the board. Every move that GNU Go
# finds to work as well as its own is accepted.

loadsgf games/connection-diagonal.sgf
# A diagonal has two ways to connect.
#CATEGORY=DIAGONAL
1 disconnect D5 E4
#? [0]

# So the two stones are one group.
#CATEGORY=DIAGONAL
2 same_dragon D5 E4
#? [1]

loadsgf games/connection-bamboo.sgf
# A bamboo joint holds, though peeped at from both sides.
#CATEGORY=BAMBOO
3 disconnect D5 D3
#? [0]

# The halves of a bamboo joint are one group.
#CATEGORY=BAMBOO
4 same_dragon D5 D3
#? [1]

loadsgf games/connection-tigers-mouth.sgf
# A stone that cuts in the tiger's mouth is captured.
#CATEGORY=MOUTH
5 disconnect E5 D4
#? [0]

loadsgf games/connection-open-cut.sgf
# Black mends the cutting point.
#CATEGORY=CUT
6 connect G7 F6
#? [1 G6]

# White cuts, with friends close by.
#CATEGORY=CUT
7 disconnect G7 F6
#? [1 G6]

# Strings that can be cut are not one group.
#CATEGORY=CUT
8 same_dragon G7 F6
#? [0]

loadsgf games/connection-cross-cut.sgf
# Both cutting strings are strong.
#CATEGORY=CUT
9 connect G7 F6
#? [0]

loadsgf games/connection-peeped-jump.sgf
# A one-point jump, peeped at from both sides.
#CATEGORY=JUMP
10 connect F7 F5
#? [1 F6]

# White pushes through.
#CATEGORY=JUMP
11 disconnect F7 F5
#? [1 F6]

loadsgf games/connection-side-jump.sgf
# A wedge into a jump on the third line is captured.
#CATEGORY=JUMP
12 disconnect F3 H3
#? [0]

loadsgf games/connection-underneath.sgf
# Black connects under the white stones.
#CATEGORY=EDGE
13 connect D3 F3
#? [1 E2]

# White descends between the two strings.
#CATEGORY=EDGE
14 disconnect D3 F3
#? [1 (D1|D2|E2|F1|F2|G1|G2|H2)]

loadsgf games/connection-wall-to-the-edge.sgf
# White's wall reaches the edge.
#CATEGORY=EDGE
15 connect D3 F3
#? [0]

# Strings on either side of a living wall are two groups.
#CATEGORY=EDGE
16 same_dragon D3 F3
#? [0]

loadsgf games/connection-first-line-bridge.sgf
# Black bridges under on the first line.
#CATEGORY=EDGE
17 connect E2 G2
#? [1 F1]

loadsgf games/connection-cut-in-ladder.sgf
# A cutting stone is caught in a ladder or a net.
#CATEGORY=LADDER
18 disconnect D3 C4
#? [0]

loadsgf games/connection-dead-cutting-stone.sgf
# The cutting stone cannot get away.
#CATEGORY=CAPTURE
19 disconnect D3 C4
#? [0]

# Strings round a dead cutting stone are one group.
#CATEGORY=CAPTURE
20 same_dragon D3 C4
#? [1]

loadsgf games/connection-knights-move.sgf
# White has stones on both sides of the knight's move.
#CATEGORY=KNIGHT
21 disconnect F7 G5
#? [1 (F6|G6)]

# Black reinforces the knight's move.
#CATEGORY=KNIGHT
22 connect F7 G5
#? [1 (F5|F6|G6|G7)]

loadsgf games/connection-far-apart.sgf
# Stones in different corners are two groups.
#CATEGORY=DISTANCE
23 same_dragon D4 Q4
#? [0]

loadsgf games/13x13-003.sgf 70
#CATEGORY=GAME
24 disconnect C2 F3
#? [1 (E2|E3|F2)]

loadsgf games/19x19-031.sgf 120
#CATEGORY=GAME
25 connect H4 K4
#? [1 (H5|J4|J5)]

loadsgf games/13x13-040.sgf 70
#CATEGORY=GAME
26 disconnect C2 C6
#? [0]

loadsgf games/19x19-020.sgf 120
#CATEGORY=GAME
27 connect Q6 N9
#? [0]

loadsgf games/19x19-034.sgf 120
#CATEGORY=GAME
28 disconnect D2 F2
#? [0]

loadsgf games/9x9-068.sgf 36
#CATEGORY=GAME
29 connect G2 J2
#? [1 (F2|G1|H2|J3)]

loadsgf games/9x9-014.sgf 36
#CATEGORY=GAME
30 disconnect C1 D2
#? [0]

loadsgf games/13x13-004.sgf 70
#CATEGORY=GAME
31 connect C2 C5
#? [0]

loadsgf games/19x19-019.sgf 120
#CATEGORY=GAME
32 disconnect D1 C2
#? [0]

loadsgf games/13x13-021.sgf 70
#CATEGORY=GAME
33 connect F2 K4
#? [0]

loadsgf games/13x13-014.sgf 70
#CATEGORY=GAME
34 disconnect L4 J7
#? [1 M8]

loadsgf games/13x13-026.sgf 70
#CATEGORY=GAME
35 connect H2 J3
#? [1 H3]

loadsgf games/9x9-063.sgf 36
#CATEGORY=GAME
36 disconnect C6 B8
#? [1 C8]

loadsgf games/19x19-023.sgf 120
#CATEGORY=GAME
37 connect O3 O8
#? [1 P8]

loadsgf games/19x19-024.sgf 120
#CATEGORY=GAME
38 disconnect J1 G2
#? [1 H1]

loadsgf games/19x19-011.sgf 120
#CATEGORY=GAME
39 connect E9 G9
#? [1 F9]

loadsgf games/13x13-024.sgf 70
#CATEGORY=GAME
40 disconnect C9 B12
#? [1 B11]*

loadsgf games/9x9-012.sgf 36
#CATEGORY=GAME
41 connect D1 E4
#? [1 (A5|B4|B6)]

loadsgf games/13x13-025.sgf 70
#CATEGORY=GAME
42 disconnect G2 K6
#? [1 (H3|J6|M5)]

loadsgf games/9x9-038.sgf 36
#CATEGORY=GAME
43 connect H6 H8
#? [1 H7]

loadsgf games/13x13-019.sgf 70
#CATEGORY=GAME
44 disconnect A4 B5
#? [1 B4]*
