# Reading: can a string be captured, or saved?
#
# The answers are model-labelled, by GNU Go 3.8. In the constructed positions,
# which come first, its result is also the one that the position was drawn to
# show. The others are from games sampled from KataGo's policy, and GNU Go
# gives their result in four orientations of the board. Every move that GNU Go
# finds to work as well as its own is accepted.

loadsgf games/reading-ladder.sgf
# The ladder runs to the far corner.
#CATEGORY=LADDER
1 ladder_attack D4
#? [1 D5]

# Moving first, White gets away.
#CATEGORY=LADDER
2 defend D4
#? [1 (C5|D5|D6|E4|E5|E6|E7|F3|F4|F5|F6|F7|F8|G4|G5|G6|G7|G8|H5|H6|H7|H8|J6|J7)]

loadsgf games/reading-ladder-broken.sgf
# A white stone stands in the path of the ladder.
#CATEGORY=LADDER
3 ladder_attack D4
#? [0]

loadsgf games/reading-long-ladder.sgf
# The ladder crosses the whole board.
#CATEGORY=LADDER
4 ladder_attack D4
#? [1 D5]

loadsgf games/reading-long-ladder-broken.sgf
# The stone on the far star point breaks the ladder.
#CATEGORY=LADDER
5 ladder_attack D4
#? [0]

loadsgf games/reading-long-ladder-missed.sgf
# The white stone on the side is too far from the path to matter.
#CATEGORY=LADDER
6 ladder_attack D4
#? [1 D5]

loadsgf games/reading-caught-in-ladder.sgf
# Running from the atari only starts a ladder.
#CATEGORY=LADDER
7 defend D4
#? [0]

loadsgf games/reading-ladder-with-weak-side.sgf
# White is in atari, but a chasing stone is short of liberties too.
#CATEGORY=CAPTURE
8 defend D4
#? [1 (C5|E4)]

loadsgf games/reading-net.sgf
# Both ladders are broken.
#CATEGORY=NET
9 ladder_attack D4
#? [0]

# A net captures where no ladder does.
#CATEGORY=NET
10 attack D4
#? [1 (E5|E6|F5|F6)]

loadsgf games/reading-in-the-net.sgf
# Either push ends in atari.
#CATEGORY=NET
11 defend D4
#? [0]

loadsgf games/reading-run-to-breaker.sgf
# The two stones have one way to run, and the far stone breaks the ladder.
#CATEGORY=LADDER
12 defend D4
#? [1 E5]

loadsgf games/reading-edge.sgf
# A stone on the second line is driven along the edge.
#CATEGORY=EDGE
13 attack D2
#? [1 (E2|E3|F2|F3|G2)]

loadsgf games/reading-edge-two-stones.sgf
# Two stones on the second line have nowhere to go.
#CATEGORY=EDGE
14 defend D2
#? [0]

loadsgf games/reading-snapback.sgf
# Black offers one stone and takes three back.
#CATEGORY=SNAPBACK
15 attack D2
#? [1 D1]

# White connects before the snapback.
#CATEGORY=SNAPBACK
16 defend D2
#? [1 D1]

loadsgf games/reading-snapback-set.sgf
# Taking the thrown-in stone leaves one liberty.
#CATEGORY=SNAPBACK
17 defend D2
#? [0]

loadsgf games/reading-cranes-nest.sgf
# The crane's nest: a wedge and a squeeze catch the three stones.
#CATEGORY=THROW_IN
18 attack H4
#? [1 G5]

loadsgf games/reading-connect-and-die.sgf
# White is short of liberties on the way home.
#CATEGORY=THROW_IN
19 attack D2
#? [1 E1]

loadsgf games/reading-too-few-liberties.sgf
# Taking the corner stone gains too few liberties.
#CATEGORY=CAPTURE
20 defend B2
#? [0]

loadsgf games/reading-two-eyes.sgf
# Two liberties, and both are eyes.
#CATEGORY=EYES
21 attack A2
#? [0]

loadsgf games/reading-race.sgf
# Two liberties each, so the first to play wins.
#CATEGORY=RACE
22 attack D1
#? [1 (C1|C2)]

loadsgf games/13x13-003.sgf 70
#CATEGORY=GAME
23 attack B1
#? [0]

loadsgf games/19x19-031.sgf 120
#CATEGORY=GAME
24 attack Q4
#? [1 S4]

loadsgf games/13x13-040.sgf 70
#CATEGORY=GAME
25 attack C2
#? [0]

loadsgf games/19x19-034.sgf 120
#CATEGORY=GAME
26 defend N14
#? [1 (O14|O15|P14|P15)]

loadsgf games/19x19-003.sgf 120
#CATEGORY=GAME
27 attack J3
#? [0]

loadsgf games/9x9-068.sgf 36
#CATEGORY=GAME
28 defend G7
#? [1 (D9|E8|E9|F6)]

loadsgf games/9x9-014.sgf 36
#CATEGORY=GAME
29 attack B3
#? [0]

loadsgf games/13x13-004.sgf 70
#CATEGORY=GAME
30 defend M9
#? [0]

loadsgf games/19x19-019.sgf 120
#CATEGORY=GAME
31 attack O10
#? [1 Q10]

loadsgf games/13x13-021.sgf 70
#CATEGORY=GAME
32 defend L9
#? [0]

loadsgf games/19x19-023.sgf 120
#CATEGORY=GAME
33 attack Q8
#? [1 P8]

loadsgf games/19x19-024.sgf 120
#CATEGORY=GAME
34 defend C16
#? [0]

loadsgf games/19x19-011.sgf 120
#CATEGORY=GAME
35 attack K5
#? [1 (L6|M7|N6)]

loadsgf games/13x13-024.sgf 70
#CATEGORY=GAME
36 defend C9
#? [0]

loadsgf games/9x9-012.sgf 36
#CATEGORY=GAME
37 attack C4
#? [1 B4]

loadsgf games/9x9-038.sgf 36
#CATEGORY=GAME
38 defend D7
#? [1 E9]

loadsgf games/19x19-017.sgf 120
#CATEGORY=GAME
39 attack Q12
#? [1 (P11|P12)]

loadsgf games/19x19-037.sgf 120
#CATEGORY=GAME
40 defend L2
#? [1 K3]

loadsgf games/19x19-009.sgf 120
#CATEGORY=GAME
41 attack H13
#? [1 K13]

loadsgf games/19x19-029.sgf 120
#CATEGORY=GAME
42 defend E2
#? [1 (C2|D1|D2)]

loadsgf games/19x19-025.sgf 120
#CATEGORY=GAME
43 attack R9
#? [1 (R8|S8)]

loadsgf games/13x13-003.sgf 52
#CATEGORY=GAME
44 defend C2
#? [1 (E1|E2|E3|F2)]

loadsgf games/19x19-031.sgf 90
#CATEGORY=GAME
45 attack Q4
#? [1 R5]*

loadsgf games/13x13-040.sgf 52
#CATEGORY=GAME
46 defend C3
#? [1 C2]
