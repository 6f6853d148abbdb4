// Package pairs correlates every pair of a table's numeric columns, and marks each r that misleads.
//
// # Marks
//
//   - One row: it lies farther out than normal data would put any, by Mahalanobis distance, and r moves by 0.15 or more
//     without it.
//   - A few rows: up to a quarter lie 3 robust standard deviations from the median of either column, and twice as far
//     as any other row. The nearest is clearly no normal row, and r moves by 0.15 or more without them.
//   - Groups: r within them clearly has the other sign, and both are at least 0.1 in size.
//   - A bend: x² or x³ clearly adds 0.05 or more to R², in at most 2,000 random rows, and the study's checks agree.
//
// "Clearly" allows for the number of pairs, by Bonferroni's rule.
package pairs
