// Package explain words the results of a study: every sentence, label and table about the data. The screen, the
// report, figures and lessons all read it, so they cannot disagree. It decides nothing: that is for the analysis.
//
// The sentences describe and never explain causes: no "effect", and no advice to remove a point.
//
// # The step for which a slope is read
//
//	x spans 2 to 300, or is a year  one unit
//	x spans more, or less           a power of ten: each 1,000 votes, each 0.1
//	x holds dates or times          the longest of a year, day, hour, minute and second that fits twice into its range
//	y holds dates or times          the longest of a day, hour, minute and second that fits ten times into its range
//	the logarithm of x              each doubling, or each 1% if x spans less than a doubling
//	the logarithm of y              a percentage or multiple, with the doubling or halving time if the data are so long
//
// Times within 30 days of 1970-01-01 that are not whole days are shown as hours and minutes.
package explain
