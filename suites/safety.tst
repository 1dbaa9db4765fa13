# Safety: a group is about to be surrounded, and looking after it or sealing
# it in is clearly the best move on the board.
#
# The answers are model-labelled, by KataGo (network g170-b6c96, Japanese
# rules, komi 6.5), on games sampled from its policy. Searches of 400 and 1000
# visits agree on the best move. Every move near it or near the group, and
# KataGo's favourites elsewhere, were then sifted, and the close ones searched
# with 250 visits each. A move within 2.5 points of the best is accepted. Each
# move tried away from the group loses 4 points or more.

loadsgf games/19x19-002.sgf 28
# The black group at C15 (2 stones) is about to get out with C16. White seals
# it in with E16; passing loses about 17 points.
#CATEGORY=SEAL_IN
1 reg_genmove white
#? [(C16|E16)]

loadsgf games/19x19-003.sgf 51
# The white group at R3 (4 stones) is about to get out with R6. Black seals it
# in with R6; passing loses about 27 points.
#CATEGORY=SEAL_IN
2 reg_genmove black
#? [R6]

loadsgf games/19x19-009.sgf 77
# The white group at D14 (9 stones) is about to get out with J13. Black seals
# it in with J13; passing loses about 27 points.
#CATEGORY=SEAL_IN
3 reg_genmove black
#? [(J13|L14)]

loadsgf games/19x19-011.sgf 63
# The black group at R11 (2 stones) is about to be shut in by Q11. Black looks
# after it with Q14; passing loses about 21 points.
#CATEGORY=DEFEND
4 reg_genmove black
#? [Q14]*

loadsgf games/19x19-014.sgf 101
# The black group at K15 (10 stones) is about to be shut in by G10. Black
# looks after it with G11; passing loses about 31 points.
#CATEGORY=DEFEND
5 reg_genmove black
#? [G11]

loadsgf games/19x19-017.sgf 112
# The black group at R16 (6 stones) is about to get out with P17. White seals
# it in with P17; passing loses about 49 points.
#CATEGORY=SEAL_IN
6 reg_genmove white
#? [P17]

loadsgf games/19x19-019.sgf 29
# The black group at R17 (2 stones) is about to be shut in by O16. Black looks
# after it with O16; passing loses about 52 points.
#CATEGORY=DEFEND
7 reg_genmove black
#? [O16]

loadsgf games/19x19-020.sgf 98
# The white group at C8 (4 stones) is about to be shut in by F7. White looks
# after it with E8; passing loses about 15 points.
#CATEGORY=DEFEND
8 reg_genmove white
#? [E8]*

loadsgf games/19x19-023.sgf 115
# The black group at P5 (7 stones) is about to be shut in by M5. Black looks
# after it with O8; passing loses about 27 points.
#CATEGORY=DEFEND
9 reg_genmove black
#? [(N5|N7|O8)]

loadsgf games/19x19-024.sgf 54
# The white group at E17 (2 stones) is about to be shut in by F17. White looks
# after it with G17; passing loses about 30 points.
#CATEGORY=DEFEND
10 reg_genmove white
#? [(G17|H17)]

loadsgf games/19x19-025.sgf 27
# The black group at C5 (3 stones) is about to be shut in by D4. Black looks
# after it with D4; passing loses about 19 points.
#CATEGORY=DEFEND
11 reg_genmove black
#? [(D4|E5)]

loadsgf games/19x19-027.sgf 63
# The black group at Q4 (9 stones) is about to be shut in by Q7. Black looks
# after it with Q7; passing loses about 30 points.
#CATEGORY=DEFEND
12 reg_genmove black
#? [(N1|O1|P1|Q7|R2)]

loadsgf games/19x19-029.sgf 75
# The white group at N15 (9 stones) is about to get out with L13. Black seals
# it in with L13; passing loses about 38 points.
#CATEGORY=SEAL_IN
13 reg_genmove black
#? [L13]

loadsgf games/19x19-031.sgf 114
# The black group at D8 (5 stones) is about to get out with G7. White seals it
# in with G7; passing loses about 19 points.
#CATEGORY=SEAL_IN
14 reg_genmove white
#? [G7]

loadsgf games/19x19-032.sgf 57
# The black group at H16 (3 stones) is about to be shut in by H15. Black looks
# after it with H15; passing loses about 26 points.
#CATEGORY=DEFEND
15 reg_genmove black
#? [H15]

loadsgf games/19x19-034.sgf 117
# The black group at N13 (2 stones) is about to be shut in by L14. Black looks
# after it with L14; passing loses about 47 points.
#CATEGORY=DEFEND
16 reg_genmove black
#? [(L14|N12)]

loadsgf games/19x19-035.sgf 71
# The black group at Q14 (4 stones) is about to be shut in by R12. Black looks
# after it with R13; passing loses about 29 points.
#CATEGORY=DEFEND
17 reg_genmove black
#? [(R12|R13)]

loadsgf games/19x19-037.sgf 72
# The white group at O15 (7 stones) is about to be shut in by P14. White looks
# after it with P14; passing loses about 38 points.
#CATEGORY=DEFEND
18 reg_genmove white
#? [P14]

loadsgf games/13x13-003.sgf 37
# The black group at L5 (4 stones) is about to be shut in by J8. Black looks
# after it with K8; passing loses about 19 points.
#CATEGORY=DEFEND
19 reg_genmove black
#? [K8]

loadsgf games/13x13-004.sgf 69
# The white group at E10 (4 stones) is about to get out with F9. Black seals
# it in with F9; passing loses about 45 points.
#CATEGORY=SEAL_IN
20 reg_genmove black
#? [F9]

loadsgf games/13x13-005.sgf 50
# The white group at D5 (2 stones) is about to be shut in by G5. White looks
# after it with G6; passing loses about 16 points.
#CATEGORY=DEFEND
21 reg_genmove white
#? [G6]

loadsgf games/13x13-007.sgf 59
# The white group at D5 (5 stones) is about to get out with E3. Black seals it
# in with E3; passing loses about 38 points.
#CATEGORY=SEAL_IN
22 reg_genmove black
#? [E3]

loadsgf games/13x13-012.sgf 45
# The white group at E3 (4 stones) is about to get out with G4. Black seals it
# in with G4; passing loses about 25 points.
#CATEGORY=SEAL_IN
23 reg_genmove black
#? [G4]

loadsgf games/13x13-014.sgf 51
# The black group at H2 (4 stones) is about to be shut in by H5. Black looks
# after it with H5; passing loses about 25 points.
#CATEGORY=DEFEND
24 reg_genmove black
#? [H5]

loadsgf games/13x13-019.sgf 35
# The white group at C3 (3 stones) is about to get out with D5. Black seals it
# in with D5; passing loses about 38 points.
#CATEGORY=SEAL_IN
25 reg_genmove black
#? [D5]

loadsgf games/13x13-021.sgf 62
# The white group at C10 (7 stones) is about to be shut in by F8. White looks
# after it with F8; passing loses about 26 points.
#CATEGORY=DEFEND
26 reg_genmove white
#? [F8]

loadsgf games/13x13-024.sgf 42
# The white group at C8 (3 stones) is about to be shut in by E8. White looks
# after it with E8; passing loses about 38 points.
#CATEGORY=DEFEND
27 reg_genmove white
#? [E8]

loadsgf games/13x13-025.sgf 60
# The white group at E2 (2 stones) is about to be shut in by F3. White looks
# after it with F3; passing loses about 45 points.
#CATEGORY=DEFEND
28 reg_genmove white
#? [F3]

loadsgf games/13x13-026.sgf 46
# The white group at M9 (3 stones) is about to be shut in by L9. White looks
# after it with K10; passing loses about 16 points.
#CATEGORY=DEFEND
29 reg_genmove white
#? [K10]

loadsgf games/13x13-030.sgf 17
# The black group at D3 (2 stones) is about to be shut in by C5. Black looks
# after it with C5; passing loses about 20 points.
#CATEGORY=DEFEND
30 reg_genmove black
#? [C5]

loadsgf games/13x13-040.sgf 56
# The white group at B11 (5 stones) is about to be shut in by E10. White looks
# after it with E10; passing loses about 16 points.
#CATEGORY=DEFEND
31 reg_genmove white
#? [(B12|B13|E10)]*

loadsgf games/13x13-047.sgf 42
# The white group at E10 (5 stones) is about to be shut in by J9. White looks
# after it with J9; passing loses about 28 points.
#CATEGORY=DEFEND
32 reg_genmove white
#? [J9]

loadsgf games/9x9-002.sgf 8
# The black group at C4 (2 stones) is about to get out with D5. White seals it
# in with D5; passing loses about 23 points.
#CATEGORY=SEAL_IN
33 reg_genmove white
#? [(D5|E6)]

loadsgf games/9x9-012.sgf 14
# The white group at C4 (2 stones) is about to be shut in by E3. White looks
# after it with E3; passing loses about 13 points.
#CATEGORY=DEFEND
34 reg_genmove white
#? [E3]

loadsgf games/9x9-014.sgf 30
# The black group at E3 (2 stones) is about to get out with D3. White seals it
# in with F7; passing loses about 53 points.
#CATEGORY=SEAL_IN
35 reg_genmove white
#? [F7]

loadsgf games/9x9-015.sgf 17
# The white group at C5 (2 stones) is about to get out with C7. Black seals it
# in with C7; passing loses about 25 points.
#CATEGORY=SEAL_IN
36 reg_genmove black
#? [C7]

loadsgf games/9x9-038.sgf 14
# The white group at C6 (2 stones) is about to be shut in by D4. White looks
# after it with D4; passing loses about 34 points.
#CATEGORY=DEFEND
37 reg_genmove white
#? [D4]

loadsgf games/9x9-063.sgf 16
# The white group at E3 (3 stones) is about to be shut in by F3. White looks
# after it with F3; passing loses about 20 points.
#CATEGORY=DEFEND
38 reg_genmove white
#? [F3]

loadsgf games/9x9-068.sgf 19
# The black group at G2 (2 stones) is about to be shut in by G6. Black looks
# after it with G5; passing loses about 26 points.
#CATEGORY=DEFEND
39 reg_genmove black
#? [G5]

loadsgf games/9x9-071.sgf 28
# The black group at G3 (3 stones) is about to get out with G5. White seals it
# in with G5; passing loses about 13 points.
#CATEGORY=SEAL_IN
40 reg_genmove white
#? [G5]
