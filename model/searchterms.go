package model

import "fulcrum/model/ui"

// searchTerms is the words by which students look for an action, where its help lacks them.
// A search that begins one of them puts the action near the top.
var searchTerms = map[ui.ActionID]string{
	"report": "clipboard, copy, paste, summary, write-up",
	"roster": "students, names, marks, grades, progress, kick, lost code",
	"vote":   "poll, quiz, clicker",
	"variation": "p-value, pvalue, test, t-test, hypothesis test, significance, significant, anova, f-test, " +
		"standard error, " +
		"sums of squares, sse, ssr, sst, r-squared, r2, coefficient of determination, coefficients, degrees of " +
		"freedom, confidence interval, null hypothesis",
	"formulas": "equation, formulas, slope, intercept, correlation coefficient, pearson, regression line, " +
		"line of best fit, " +
		"least squares, lsrl, by hand, show work, standard deviation, calculate",
	"deviations":      "table, list, covariance, variance, mean, average, sums, sxx, sxy",
	"z-scores":        "standard scores, standardized",
	"residuals":       "errors, predicted values, y-hat",
	"panel-fitted":    "residual plot, linearity, heteroscedasticity, homoscedasticity, equal variance, fan",
	"panel-order":     "independence, autocorrelation, durbin-watson, time series",
	"series":          "autocorrelation, serial correlation, time order",
	"cluster-column":  "repeated measures, nested, panel data, multilevel, pseudoreplication, clustered errors",
	"panel-leverage":  "leverage, cooks distance, cook's distance, hat values, studentized",
	"panel-histogram": "histogram, distribution, skew, bell curve",
	"panel-qq":        "normality, qq plot, normal probability plot, quantiles",
	"panel-checks":    "assumptions, conditions, diagnostics, warnings, findings",
	"influential":     "outliers, influence, cooks distance, cook's distance, unusual",
	"hidden-group":    "outliers, masking, hidden group, cluster",
	"tipping":         "fragility, fragile, robustness, sensitivity, trust, flip the sign, influence",
	"drop":            "exclude, remove, leave out, ignore, outliers",
	"delete":          "remove, erase",
	"type":            "enter data, edit, input, change value, coordinates",
	"type-list":       "enter data, homework, input, my own data, new data",
	"type-line":       "equation, formula, slope, intercept",
	"eye":             "type an equation, guess the line, draw a line, my own line, least squares, squared errors",
	"pick-up":         "drag, move",
	"reset":           "start over, restore, original",
	"bands":           "confidence interval, prediction interval, margin of error, uncertainty",
	"predict": "forecast, estimate, extrapolate, interpolate, y-hat, confidence level, " +
		"prediction interval, plug in",
	"lowess":       "loess, curve, smoother, nonlinear, trend",
	"resistant":    "robust, median, spearman, rank correlation, nonparametric",
	"standardise":  "standardize, z-scores, normalize",
	"signs":        "quadrants, positive, negative, covariance",
	"swap":         "switch, flip, reverse, explanatory, response",
	"log-x":        "logarithm, transformation, power law",
	"log-y":        "logarithm, transformation, exponential",
	"map":          "leverage, heat map",
	"enlarge":      "full screen, fullscreen, bigger, maximize, expand, residual plot",
	"fit-axes":     "rescale, window, show all, scale",
	"columns":      "variables, explanatory, response, independent, dependent, predictor, units",
	"weights":      "weighted least squares, wls, weighted regression, inverse variance, averages, precision",
	"counts":       "frequency, frequencies, frequency table, tally, repeated rows",
	"solve":        "calibration, standard curve, inverse prediction, unknown, concentration, backwards, find x",
	"fit-parabola": "quadratic, polynomial, curve, nonlinear, second order, degree, squared",
	"fit-cubic":    "polynomial, third order, degree",
	"fit-origin":   "no intercept, zero intercept, proportional, force through zero",
	"fit-line":     "linear, plain line, ordinary least squares, ols",
	"filter":       "subset, where, select rows, only, condition, query",
	"new-column":   "transform, ratio, calculate, derive, mutate, difference, square root",
	"pairs":        "correlation matrix, all pairs, heat map, corrplot, scatterplot matrix",
	"name-axes":    "rename, labels, axis labels, titles",
	"open":         "load, import, file, csv, excel, dataset, examples, samples",
	"save":         "export, download, print, picture, image, graph, png, svg, report",
	"about":        "source, citation, credit, missing values, left out",
	"present":      "projector, big, font size",
	"quit":         "exit, close",
	"explore":      "scatter plot, scatterplot, graph",
	"mean":         "regression to the mean, before and after, retest, placebo",
	"league":       "funnel plot, ranking, shrinkage, rates, hospitals, empirical Bayes",
	"fair-chart":   "Oldham, Bland-Altman, gain, mathematical coupling",
	"before-after": "paired t-test, pre-test, post-test, treatment, improvement, change score, baseline, " +
		"ancova, cut-off",
	"stage-control": "experiment, treatment, randomized, placebo",
	"together":      "simpson's paradox, simpsons, categories, colour, color",
	"group-means":   "ecological fallacy, averages",
	"held-fixed": "confounding, confounder, lurking variable, partial correlation, control for, causation, " +
		"multiple regression, " +
		"added-variable plot, adjusted slope, covariates, collinearity, vif, dummy variables",
	"slopes": "interaction, ancova, parallel lines, compare slopes",
	"shuffle": "permutation test, randomization test, randomisation, simulation, p-value, " +
		"null distribution, scramble",
	"bootstrap":         "resample, resampling, percentile interval, confidence interval, with replacement",
	"simulate-guess":    "game, quiz, guess the correlation",
	"simulate-dial":     "strength, restricted range",
	"simulate-coverage": "sampling distribution, confidence interval, sample size, power",
	"simulate-spurious": "causation, coincidence, p-hacking, random walk",
	"lessons":           "tutorial, learn, course, teach me",
}
