// Package coupling finds a y that is the change between x and a second measurement of it. Such a y must correlate with
// x, by regression to the mean (Oldham, 1962).
//
// The second measurement is the column that, with x, gives y in the first 100 rows, to a fifth of y's median
// deviation. It may miss a tenth as many as differ from the median.
// An r by chance of under 0.05 in size is not reported.
// Measurements with zeros are raised by half the least of the rest before their logarithms are taken.
package coupling
