// Package scheme chooses the colours and glyphs of each ink and role, for what a terminal can show.
//
// In 256 colours, points and lines have a contrast of 3 to 1 or more (points 2.7 on the greyest light ground; faded
// ones 2). Under simulated protanopia, deuteranopia and tritanopia, the first three groups differ by at least 10 in
// CIEDE2000 at any weights, and all six by 5 at equal weights. The 16 colours are not checked.
package scheme
