package glossary

import (
	"fulcrum/internal/analysis/study"
	"fulcrum/internal/explain"
)

// Terms is the glossary, in the order in which a course meets them.
var Terms = []Term{
	{
		Name: "explanatory and response", Also: "response, independent, dependent, predictor, variable",
		Action: "columns",
		Meaning: "The explanatory variable, x, runs across and is used to predict. " +
			"The response, y, runs up and is what is predicted.",
		read: func(d *Data) string { return "x is " + d.X.Name + ", and y is " + d.Y.Name + "." },
	},
	{
		Name: "mean", Also: "average", Action: "deviations", figure: "mean_x", read: means,
		Meaning: "The sum of the values, divided by how many there are.",
	},
	{
		Name: "standard deviation", Also: "sd, variance, spread", Action: "deviations", figure: "sd_x",
		read:    deviations,
		Meaning: "How far the values typically lie from their mean. Its square is the variance.",
	},
	{
		Name: "z-score", Also: "standard score, standardize, standardise", Action: "standardise",
		Meaning: "How many standard deviations a value lies above its mean. In z-scores, the slope is r.",
	},
	{
		Name: "correlation", Also: "r, correlation coefficient, pearson, association", Action: "signs", figure: "r",
		Meaning: "r says how closely the points follow a straight line, from -1 (falling) through 0 (no line) " +
			"to 1 (rising). It has no units.",
		read: (*Data).RText,
	},
	{
		Name: "covariance", Action: "deviations", figure: "covariance",
		Meaning: "The sum of the products of how far x and y lie from their means, over n - 1. " +
			"Divided by both standard deviations, it is r.",
	},
	{
		Name: "least squares", Also: "regression, regression line, line of best fit, lsrl, equation",
		Action:  "formulas",
		Meaning: "The rule that chooses the line: of all lines, it has the smallest sum of squared residuals.",
		figure:  "sse", read: (*Data).EquationText,
	},
	{
		Name: "slope", Also: "gradient, coefficient, rise over run", Action: "formulas", figure: "slope",
		Meaning: "How much the predicted y changes when x is one unit higher.",
		read:    (*Data).SlopeText,
	},
	{
		Name: "intercept", Also: "y-intercept, constant", Action: "formulas", figure: "intercept",
		Meaning: "The predicted y where x is 0.",
		read:    (*Data).InterceptText,
	},
	{
		Name: "R²", Also: "r2, r^2, r-squared, coefficient of determination", Action: "variation", figure: "r2",
		Meaning: "The share of the variation in y that the fit accounts for, from 0 to 1. For a line it is r times r.",
		read:    (*Data).RSquaredText,
	},
	{
		Name: "fitted value", Also: "predicted value, y-hat", Action: "residuals", figure: "fitted",
		Meaning: "The height of the line at a point's x, written ŷ.",
	},
	{
		Name: "residual", Also: "error", Action: "residuals", figure: "residual",
		Meaning: "A point's y minus the y that the line predicts. It is positive above the line, and negative below.",
	},
	{
		Name: "residual standard error", Also: "typical miss, rmse", Action: "variation", figure: "residual_se",
		Meaning: "The usual size of a residual: how far a prediction typically misses.", read: typicalMiss,
	},
	{
		Name: "sum of squares", Also: "sums of squares, sse, ssr, sst, anova", Action: "variation", figure: "ss_total",
		Meaning: "The squared distances of y from its mean, added up. " +
			"The fit explains one part, and the squared residuals are the rest.",
		read: func(d *Data) string { return "The " + d.VariationText() + "." },
	},
	{
		Name: "extrapolation", Also: "interpolation", Action: "predict", read: span,
		Meaning: "Predicting beyond the range of x in the data, where nothing shows that the line still holds.",
	},
	{
		Name: "outlier", Also: "outliers, unusual", Action: "influential",
		Meaning: "A point that lies far from the pattern of the rest. It may change the line a lot, or hardly at all.",
		read:    found(study.Outlier, study.Influential),
	},
	{
		Name: "leverage", Also: "hat value", Action: "panel-leverage", figure: "leverage", read: averageLeverage,
		Meaning: "How far a point's x lies from the others, on a scale up to 1. " +
			"Over two or three times the average is high.",
	},
	{
		Name: "influence", Also: "influential point", Action: "influential", read: mostInfluential,
		Meaning: "How much the fit changes when a point is left out. " +
			"It is greatest for a point that is both far out in x and off the line of the rest.",
	},
	{
		Name: "Cook's distance", Also: "cook's d, cooks distance", Action: "panel-leverage", figure: "cooks_d",
		Meaning: "A measure of influence: how far all the fitted values move without a point. Near 1 or more is large.",
	},
	{
		Name: "studentized residual", Also: "standardized residual", Action: "panel-leverage", figure: "studentized",
		Meaning: "A residual in standard deviations, judged by the other points. About 1 in 20 lies beyond 2.",
	},
	{
		Name: "standard error", Also: "se", Action: "variation", figure: "slope_se",
		Meaning: "How much the slope would typically differ from one random sample to the next.",
	},
	{
		Name: "confidence interval", Also: "ci, margin of error", Action: "variation", figure: "slope_ci",
		Meaning: "The true slopes that the data are consistent with. " +
			"Of many samples' 95% intervals, about 95% hold the true slope.",
		read: func(d *Data) string { return d.Inference.IntervalText() },
	},
	{
		Name: "prediction interval", Action: "predict",
		Meaning: "The range in which the y of one new case should fall. " +
			"It is wider than the confidence interval for the mean y there, since cases scatter about the line.",
	},
	{
		Name: "p-value", Also: "pvalue, test, significance, significant, hypothesis test, null hypothesis",
		Action: "variation", figure: "slope_p",
		Meaning: "The chance of a slope at least this far from 0, if the true slope were 0. " +
			"Below 0.05 is often called significant. It does not say that the slope is large, or that x causes y.",
		read: func(d *Data) string { return d.Inference.TestText() },
	},
	{
		Name: "t statistic", Also: "t-test, t-value", Action: "variation", figure: "slope_t",
		Meaning: "The slope divided by its standard error. The farther it is from 0, the smaller the p-value.",
	},
	{
		Name: "degrees of freedom", Also: "df", Action: "variation", figure: "df",
		Meaning: "How much independent information is left to judge the scatter by: for a line, usually n - 2.",
	},
	{
		Name: "conditions", Also: "assumptions, diagnostics", Action: "panel-checks",
		Meaning: "What tests and intervals assume: a straight pattern, independent rows, " +
			"and residuals that are roughly normal and equally spread.",
		read: func(d *Data) string { return d.Findings.DoubtsText() },
	},
	{
		Name: "unequal spread", Also: "heteroscedasticity, homoscedasticity, equal variance, fan, hc3",
		Action: "panel-fitted", read: found(study.Fan),
		Meaning: "The points scatter more about one part of the line than another. The textbook's intervals then " +
			"mislead, so the slope's is worked out by a method, HC3, that allows for it.",
	},
	{
		Name: "serial correlation", Also: "autocorrelation, independence, durbin-watson, time series",
		Action: "panel-order", read: found(study.Serial, study.Runs),
		Meaning: "Rows that are close in time have similar residuals, so they tell less than independent rows would.",
	},
	{
		Name: "lurking variable", Also: "confounding, confounder, causation, cause", Action: "held-fixed",
		Meaning: "A third variable that goes with both x and y. " + explain.Lurking,
	},
	{
		Name: "Simpson's paradox", Also: "simpsons paradox", Action: "together",
		Meaning: "A trend that runs one way within each group, and the other way when the groups are put together.",
	},
	{
		Name: "regression to the mean", Also: "regression toward the mean, fall back, luck", Action: "mean",
		Meaning: "Those who score highest tend to score nearer the average next time, and so do the lowest. " +
			"An extreme score is partly luck, and the luck does not repeat.",
		read: regression,
	},
}
