// Package stats is the mathematics of correlation and simple linear
// regression. It does no I/O and never panics on degenerate data: a figure
// that does not exist is a [Value] that carries the reason.
//
// Start with [Summarize], which reduces points to [Moments], and [NewFit]. For weights,
// a curve or a line through the origin, start with [Model.Summarize] instead.
//
// # Accuracy
//
// Sums are centred and scaled by a power of two. Nothing is subtracted from a running sum: a caller keeps the moments
// of each block of rows, refits a block that changes, and merges them. Fits other than the plain line sum each block by
// QR, and a curve keeps the factor. From the merged moments on, one engine solves every fit in orthonormal polynomials.
// The closed forms for leaving a point out give way to a refit when that point holds nearly all of a sum.
//
// # Figures that do not exist
//
//	Fewer than two points, or every x the same  no slope, intercept or r
//	Every y the same                            no r or test; the slope is 0
//	Two points                                  no standard errors, tests or intervals
//	Three points                                no interval for r, or studentized residuals
//	An exact line                               no t, p or Cook's D, and no point is unusual
//	A point of leverage 1                       no Cook's D for it; it decides the slope alone
//	A result beyond about 1e308                 not that result
package stats
