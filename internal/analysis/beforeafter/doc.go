// Package beforeafter splits the change in a chosen group into regression to the mean, what everyone shared, and what
// was theirs alone (Mee and Chua, 1991; Barnett, van der Pols and Dobson, 2005). x is the first score and y the second.
//
// An estimated μ adds its own variance, and a side with under 5 rows is given at least the pooled scatter.
//
// # Other shapes
//
// Scores that are never negative must show a change in logarithms too, if x has a skewness of 0.5 or there is no step.
// If an x² term has p < 0.05 beside the step, the verdict must be the same with it.
//
// # Cautions
//
// The first scores look cut off if no μ is given, there are 15 rows or more, y's standard deviation is 1.3 times x's, x
// ends within 1.5 of its own from its mean, and x's skewness is larger in size by 0.4. That caught 92% of 500 samples
// of the top sixth of 400.
//
// x and y are not one measurement taken twice if their units differ, or the slope's 99% interval lies below 0 or above
// 1.25. With no μ, that is also so if one standard deviation is over 2 + 10/n times the other, or the means are 4 of
// the larger apart.
package beforeafter
