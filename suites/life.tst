# Life and death of groups, and capturing races.
#
# The answers are model-labelled, by GNU Go 3.8. In the constructed positions,
# which come first, its result is also the one that the position was drawn to
# show. The others are from games sampled from KataGo's policy, and GNU Go
# gives their result in four orientations of the board. Every move that GNU Go
# finds to work as well as its own is accepted.

loadsgf games/life-straight-two.sgf
# Two points make one eye.
#CATEGORY=EYE_SHAPE
1 owl_defend C2
#? [0]

loadsgf games/life-straight-three.sgf
# Straight three: the middle point kills.
#CATEGORY=EYE_SHAPE
2 owl_attack C2
#? [1 E1]

# Whoever plays first decides.
#CATEGORY=EYE_SHAPE
3 dragon_status C2
#? [critical E1 E1]

# The group dies if White only passes.
#CATEGORY=UNCONDITIONAL
4 unconditional_status C2
#? [undecided]

loadsgf games/life-straight-four.sgf
# Straight four lives.
#CATEGORY=EYE_SHAPE
5 owl_attack B2
#? [0]

# It lives only by answering.
#CATEGORY=UNCONDITIONAL
6 unconditional_status B2
#? [undecided]

loadsgf games/life-square-four.sgf
# Square four dies even moving first.
#CATEGORY=EYE_SHAPE
7 owl_defend C3
#? [0]

# So it is dead as it stands.
#CATEGORY=EYE_SHAPE
8 dragon_status C3
#? [dead]

loadsgf games/life-pyramid-four.sgf
# Pyramid four lives on its centre.
#CATEGORY=EYE_SHAPE
9 owl_defend C2
#? [1 E1]

loadsgf games/life-bulky-five.sgf
# Bulky five has one vital point.
#CATEGORY=EYE_SHAPE
10 owl_attack C3
#? [1 E1]

loadsgf games/life-rabbity-six.sgf
# Rabbity six dies on its crossing point.
#CATEGORY=EYE_SHAPE
11 owl_attack D4
#? [1 F2]

loadsgf games/life-side-six.sgf
# Rectangular six on the side lives.
#CATEGORY=EYE_SHAPE
12 dragon_status C3
#? [alive]

loadsgf games/life-corner-six.sgf
# Rectangular six in the corner dies without outside liberties.
#CATEGORY=CORNER
13 owl_attack A3
#? [1 B2]

loadsgf games/life-l-group.sgf
# The L group is dead.
#CATEGORY=CORNER
14 owl_defend B3
#? [0]

loadsgf games/life-six-on-second-line.sgf
# Six stones on the second line die.
#CATEGORY=SECOND_LINE
15 owl_defend D2
#? [0]

loadsgf games/life-seven-on-second-line.sgf
# Seven die if Black plays first.
#CATEGORY=SECOND_LINE
16 owl_attack D2
#? [1 (D1|K1)]

# Seven live if White plays first.
#CATEGORY=SECOND_LINE
17 owl_defend D2
#? [1 (D1|G1|K1)]

loadsgf games/life-eight-on-second-line.sgf
# Eight stones on the second line live.
#CATEGORY=SECOND_LINE
18 owl_attack C2
#? [0]

loadsgf games/life-false-eye.sgf
# One of the two eyes is false.
#CATEGORY=FALSE_EYE
19 dragon_status A2
#? [dead]

loadsgf games/life-two-eyes.sgf
# Two one-point eyes need no answer, ever.
#CATEGORY=UNCONDITIONAL
20 unconditional_status A2
#? [alive]

# The eye of such a group is territory.
#CATEGORY=UNCONDITIONAL
21 unconditional_status A1
#? [white_territory]

loadsgf games/life-prisoner.sgf
# A stone inside an eye of a group that needs no answer.
#CATEGORY=UNCONDITIONAL
22 unconditional_status C1
#? [dead]

loadsgf games/life-even-race.sgf
# Four liberties each: the first to play wins.
#CATEGORY=SEMEAI
23 analyze_semeai F1 E1
#? [1 1 (C7|D1|D2|D3|D4|D7|D8|E7|E8|F7|F8|G7|G8|H7)]

loadsgf games/life-lost-race.sgf
# Three liberties lose to four, even moving first.
#CATEGORY=SEMEAI
24 analyze_semeai F1 E1
#? [0 0 .*]

loadsgf games/life-seki.sgf
# Two shared liberties and no others: seki.
#CATEGORY=SEMEAI
25 analyze_semeai F3 D3
#? [1 0 .*]

loadsgf games/life-eye-against-none.sgf
# The shared liberties count only for the side with an eye.
#CATEGORY=SEMEAI
26 analyze_semeai E3 A3
#? [0 0 .*]

loadsgf games/13x13-003.sgf 70
#CATEGORY=GAME
27 owl_attack K2
#? [0]

loadsgf games/19x19-031.sgf 120
#CATEGORY=GAME
28 owl_attack E3
#? [0]

loadsgf games/19x19-020.sgf 120
#CATEGORY=GAME
29 owl_attack P2
#? [0]

loadsgf games/19x19-003.sgf 120
#CATEGORY=GAME
30 owl_defend S2
#? [0]

loadsgf games/13x13-004.sgf 70
#CATEGORY=GAME
31 owl_attack E10
#? [1 (C9|F9)]

loadsgf games/19x19-019.sgf 120
#CATEGORY=GAME
32 owl_defend G16
#? [0]*

loadsgf games/13x13-007.sgf 70
#CATEGORY=GAME
33 owl_attack L10
#? [1 M9]

loadsgf games/13x13-025.sgf 70
#CATEGORY=GAME
34 owl_attack E2
#? [1 (B2|C1|C2|C3|D2|H3)]*
