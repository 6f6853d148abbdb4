// Package study is one analysis of one set of points: the fit, its checks and findings, groups and controls.
// Results are numbers and codes, which package explain puts into words.
//
// [New] takes constant time. Methods that walk the data say so; they are safe
// to call from any goroutine.
//
// docs/methods.md describes the methods. The exact rules follow, and then the rates that this package's seeded
// simulations print under go test -v.
//
// # Finding clusters
//
// A column is looked for unless the user names one, calls the rows a series, or gives counts.
//
//  1. Of the first 20 columns that are text or whole numbers, those with 8 to n/2 values, none in over half the rows,
//     are tried. They must be named like a unit (id, subject, school), or be in unbroken runs, or else be text or the
//     group and have 20 values. Bands of x or y are not tried, nor is any column if x is a time with one row for each.
//  2. A column is taken if the residuals from a cubic, held within 3 standard errors, differ between its values. The F
//     test is at 1% for all the columns together, and F must be 1.5. Of a longer table 20,000 rows are tested, and F is
//     scaled to the whole. Of several columns, the one with the widest interval is taken.
//
// A slope that does not exist without a cluster counts as 0 (Hansen, 2022). The tests of a bend and a fan take their
// variance from the clusters' parts of the score.
//
// # Series
//
// A series is taken in order of x. If the user calls the rows a series, it is taken in the file's order where x is no
// time, or starts again for each subject.
//
//  1. A smooth curve also leaves runs, so the check takes the lag-1 correlation r₁ of the residuals from a parabola. It
//     fires above −3/n + 1.75/√n and 0.1, unless a cubic leaves under 5% of the line's residual variation.
//  2. The grid of ρ has steps of 0.05 in −log(1 − ρ), up to 1 − ρ = 1/4n. At each ρ the ordinary coefficient has a
//     variance, from the generalized estimate of σ², and so a t distribution. They are merged into the one t whose log
//     variance has the same mean and variance. That takes two more passes over the rows.
//  3. That t is used when the check fires. Under 30 rows it is also used when only the classical test is significant at
//     5%, unless the residuals are a smooth curve.
//
// Each term of a band has its own variance. The tests of a bend weigh ρ by the residuals of their own curves, and the
// test for a fan by the squared residuals.
//
// # HC3
//
// It is used when the test for a fan fires. From 10 rows it is also used when its error exceeds the classical one by a
// factor of max(1.25, 1 + 2/√n + 6/n), and of 2 if the data bend. A point of leverage 1 leaves it undefined.
//
// # Beside groups or controls
//
// A series follows the same rule, with that model's residuals and what its other terms leave of x. Clusters are those
// of the plain line. Otherwise HC3 is used when that model's residuals fan out, or when it exceeds the classical error
// by the factor above. The F test of equal slopes is divided by the same kind of inflation. For HC3 and clusters that
// is the mean over the groups, and the factor takes a group's size for n. For a series it is that of one contrast: the
// group with the largest Sxx against the rest.
//
// A control of 3 to 30 whole numbers is fitted as groups too, and queried if that fits better by an F test at 5% and
// changes what the slope says. A hidden group is sought on the added-variable plot, and a bend or a fan in the
// residuals against x. On that plot a dropped row is placed by the fit of the others.
//
// # Findings
//
// The checks run in this order.
//
//  1. A hidden group, from 10 rows. Up to a quarter of the rows lie far from a least-trimmed-squares line and are no
//     fan's wide end. They have a joint Cook's D of 1 and twice any one's, and turn the slope by a tenth of sy/sx. None
//     is sought if half the rows have the lowest y. If one is found, step 2 is skipped.
//  2. Single rows. Up to three are outliers: in turn, each fails the Bonferroni test at 5%, and is not usual for the
//     spread at its x. The most influential row is a finding if it has leverage 1, or a Cook's D above 1. Unless it is
//     an outlier, D must also pass (7p/(n − p − 1))^1.5 for p terms, which matters under 17 rows. Under a curve or
//     weights it must also move the figures by a tenth, and with counts by a quarter. With controls, the row is the one
//     that moves the adjusted slope most, and its D counts as at least half the square of that move in standard errors.
//  3. Clusters or a series. Failing both, runs: in the first 20,000 rows, the lag-1 correlations left by a line, a
//     parabola and a cubic all pass 0.3 and the series' limit, and reach 0.1 when multiplied by x's own. Rows sorted by
//     y, or wholly by x with a bend, are passed over. If they are sorted by a category whose residuals differ, that is
//     named; if it is the group, there is no finding.
//  4. The shape of the other rows. Those named in steps 1 and 2 are left out, unless they are too slight to show among
//     so many, and so is one that then dominates. The first of a curve, a fan and non-normal residuals ends the checks.
//  5. The origin, if the line is held to it: a free line's intercept differs from 0, and takes 2.25% off the residual
//     sum of squares.
//  6. Other columns: a reversal, confounding or a shared trend. A finding of groups replaces the curve, fan, non-normal
//     residuals and runs that they would cause.
//
// The tests of steps 4 and 5 run at 4%. Steps 4 and 6 ask for these:
//
//   - Curve: x² adds to the line, or x³ to the parabola at 0.5%, with a partial r of 0.15, and does so with weights too
//     if the spread is unequal. Under a partial r of 0.32 it is called slight, and the fan is still tested. Under any
//     fit but the plain line, a bend among unequal residuals needs p < 0.0005. A fitted curve is tested against its
//     next two powers.
//   - Fan: the squared residuals correlate with x, and their variance changes by 15% for one standard deviation of x.
//   - Non-normal: K² rejects, with a skewness of 0.5 or an excess kurtosis of 1, either way. The test is not made after
//     step 3 finds a series or clusters, or if the spread is unequal.
//   - Reversal: two thirds of the groups slope against the pooled line, both correlations are 0.1 in size, and the one
//     within groups is significant. With no group chosen, the clusters and five text columns of up to 12 values are
//     tried on about 20,000 rows, and share a level of 1%.
//   - Confounded: the pooled slope is significant with an r of 0.1 in size, and lies outside the 95% interval of a
//     common slope that is under half of it. The groups are those chosen, or the clusters.
//   - Shared trend: an unused time column is in order with one row for each time, and both x and y have an r of 0.7 in
//     size with it, at p < 0.01.
//
// From 15 rows, the spread at an x is a weighted line in the absolute residuals of up to 5,000 other rows, against x or
// the distance from x̄, if Glejser's test finds one at 5%. A row on the wide side is then an outlier only if it fails
// the Bonferroni test in that spread, on max(8, n/25) degrees of freedom. Rows with counts are judged without it.
//
// From 17 rows, the summary also leads with a row that is no finding if its Cook's D is 0.5 and it moves the figures by
// a quarter. "Far out in x" is a leverage above 6/n or 0.8. An x or y of two values is read as means or shares from
// five rows, or from three if they are 0 and 1.
//
// # Offers
//
// Logarithms are offered in place of a parabola when the plain line has a finding, and a positive column spans a factor
// of 10, with a skewness of 1 that its logarithm halves. On up to 5,000 rows, the Box–Cox log likelihood on the log
// scales must beat the parabola's, and the line's by 3 + 0.05n.
//
// Weights are offered when an unweighted fit has unequal spread and no bend, and x is positive. Of 1/x and 1/x², the
// one with the higher normal likelihood is taken. It must add 3 to the log likelihood, and leave no fan at 0.5%.
//
// # Doubts about a prediction
//
// The near rows are a quarter of all: 6 to 200, with any ties, from a sample of 2,000. A row misses the interval that
// the other rows give it when its studentized residual passes the critical t. In means and squares, a residual counts
// as 3 at most.
//
//   - The rows lie above or below the fit if a line through their residuals is 0.5 from 0 at x, by a t test.
//   - The interval is too narrow if their root mean square is 1.25 or more, by a χ² test, and at least two rows miss,
//     and more than the level allows.
//   - It is wider than it need be if their root mean square is 0.5 or less, by a χ² test.
//
// Each test runs at 1%, or at 25% once the checks have found a bend or unequal spread. The first two sizes grow with
// any widening by the method. A band is judged at the ends and quartiles of x, which share the 1%.
//
// # Measured rates
//
// docs/methods.md has the main cases. Coverage is of 95% intervals for the slope.
//
//	Data                                            Runs   Coverage  Classical  False findings
//	Three mixed groups in 60 years of AR(0.8) noise 500    96%       46%        slopes differ 3%
//	20 years of AR(0.8) noise                       1,000  90%       50%        curve 19%
//	30 years of it                                  1,000  93%       48%        curve 9%
//	A random walk of 100 steps                      200    85%       16%        curve 12%
//	A random walk of 5,000 steps                    200    95%       1%         curve 5%
//	Independent noise over 8, 20 and 60 years       1,000  95–97%    94–95%     serial at most 3.2%
//	A free fall, and cooling, over 30 times         200                         serial 0%; every bend is found
//	Three groups in the lognormal fan               500    90%       35%        slopes differ 7% (classical 73%)
//	100 rows, x normal, errors in proportion to x   300    96%       76%        outlier 0%, curve 6%
//	20 schools of 15, and 60 of 2, not alike        1,000  94–95%    94–95%     clustered under 1%
//
// In the main cases, a curve was falsely found in 3% of the 60-year series, 11% to 14% of the short ones, 2% of the
// fans and 1% of the samples of schools, and an outlier in 2% of the fans. The schools were found in 97%, and HC3 was
// used in 5% to 8% of the clean samples.
//
//   - With one wild row, two outliers or a hidden five among 50 rows, each finding of step 4 came in 3% to 6% of 400
//     samples.
//   - A control was queried as codes in 7 of 1,000 samples in which the straight line was right.
//   - Logarithms were offered in at most 3 of 500 samples of a true line or parabola.
//   - For 21 standards from 1 to 100, weights of 1/x² were offered in 82% of samples that called for them, and any
//     weights in under 1% of those with an equal spread. With those weights, 95% prediction intervals covered 95% to
//     96% of 1,000 readings at each of 1.5, 10 and 80.
//   - In 400 clean samples of 10 to 1,000 rows, a prediction was doubted in 0% to 3%, and 6% at the very end of 25
//     rows; the band of 50 rows, in 6%.
//   - In 400 fans of 100 rows, with errors in proportion to x, it was doubted in 93% at either end, and under 1% were
//     distrusted in the middle. In 400 parabolas of 50 rows, it was doubted in 99% in the middle and 100% at the end.
package study
