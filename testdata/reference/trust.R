# Writes trust/cases.json: command lines of `fulcrum report`, each with R's answers.
# Run it in this folder: Rscript trust.R (needs the jsonlite and sandwich packages).
sample_of <- function(name) {
  d <- read.csv(file.path("../../samples/data", paste0(name, ".csv")))
  d$row <- seq_len(nrow(d))
  d$x <- d[[1]]
  d$y <- d[[2]]
  d[complete.cases(d[1:2]), ]
}
case <- function(args, ...) list(args = strsplit(args, " ")[[1]], want = list(...))
slope_of <- function(d) summary(lm(y ~ x, d))$coefficients["x", ]

# Removes the row whose own refit scores lowest, until the fit is done.
greedy <- function(d, score, done) {
  rows <- c()
  while (!done(slope_of(d))) {
    worst <- which.min(sapply(seq_len(nrow(d)), function(i) score(slope_of(d[-i, ]))))
    rows <- c(rows, d$row[worst])
    d <- d[-worst, ]
  }
  list(rows = I(rows), slope = slope_of(d)[[1]], p = slope_of(d)[[4]], r_squared = cor(d$x, d$y)^2)
}
flip <- function(d) {
  side <- sign(slope_of(d)[[1]])
  greedy(d, function(k) side * k[[1]], function(k) side * k[[1]] < 0)
}
cross <- function(d, alpha) {
  was <- slope_of(d)[[4]] < alpha
  greedy(d, function(k) if (was) -k[[4]] else k[[4]], function(k) (k[[4]] < alpha) != was)
}
tipping <- list(
  case("stars --tipping", tipping = list(sign = flip(sample_of("stars")), significance = cross(sample_of("stars"), 0.05))),
  case("baseball-1970 --tipping", tipping = list(sign = flip(sample_of("baseball-1970")))),
  case("stars --tipping --drop 34", tipping = list(sign = flip(sample_of("stars")[-34, ]))),
  case("anscombe-1 --tipping --level 0.99", tipping = list(significance = cross(sample_of("anscombe-1"), 0.01)))
)

# With everyone in the data, the chosen have a step of their own. mu is the population's mean, if it is known.
retest <- function(d, chosen, mu = NULL, level = 0.95) {
  centre <- if (is.null(mu)) mean(d$x) else mu
  fit <- lm(I(y - x) ~ I(x - centre) + chosen, d)
  b <- unname(coef(fit))
  v <- unname(diag(sandwich::vcovHC(fit, "HC3")))
  of_mean <- if (is.null(mu)) b[2]^2 * var(d$x) / nrow(d) else 0
  around <- function(value, variance) value + c(-1, 1) * qt((1 + level) / 2, nrow(d) - 3) * sqrt(variance)
  distance <- mean(d$x[chosen]) - centre
  list(chosen = sum(chosen), first_mean = mean(d$x[chosen]), second_mean = mean(d$y[chosen]), change = mean((d$y - d$x)[chosen]),
       from_regression = b[2] * distance, from_regression_ci = around(b[2] * distance, v[2] * distance^2 + of_mean), rest = b[1] + b[3],
       shift = b[1], shift_ci = around(b[1], v[1] + of_mean), extra = b[3], extra_ci = around(b[3], v[3]), population_mean = centre)
}
only_chosen <- function(d, mu) {
  fit <- lm(y ~ x, d)
  shift <- predict(fit, data.frame(x = mu), interval = "confidence") - mu
  expected <- (coef(fit)[["x"]] - 1) * (mean(d$x) - mu)
  list(chosen = nrow(d), first_mean = mean(d$x), second_mean = mean(d$y), change = mean(d$y - d$x), from_regression = expected,
       rest = mean(d$y - d$x) - expected, shift = shift[[1]], shift_ci = unname(shift[2:3]), population_mean = mu)
}
compared <- function(d, group) {
  d$g <- factor(group, unique(group))
  term <- function(fit, name, key) {
    k <- paste0("g", name)
    setNames(list(coef(fit)[[k]], unname(confint(fit)[k, ]), summary(fit)$coefficients[k, 4]), paste0(key, c("", "_ci", "_p")))
  }
  one <- function(name) c(list(name = name), term(lm(y ~ x + g, d), name, "adjusted"), term(lm(y - x ~ g, d), name, "naive"))
  list(reference = levels(d$g)[1], groups = lapply(levels(d$g)[-1], one))
}
galton <- sample_of("galton")
batters <- sample_of("baseball-1970")
penguins <- sample_of("penguins")
logs <- transform(galton, x = log10(x), y = log10(y))
before_after <- list(
  case("galton --retest --above 71", retest = c(retest(galton, galton$x >= 71), verdict = "all_changed")),
  case("galton --retest --below 65.5 --level 0.9", retest = retest(galton, galton$x <= 65.5, level = 0.9)),
  case("galton --retest --above 71 --population-mean 68", retest = retest(galton, galton$x >= 71, 68)),
  case("galton --retest --above 71 --log-x --log-y", retest = retest(logs, galton$x >= 71)),
  case("baseball-1970 --retest --population-mean 0.25 --drop 10-18", retest = only_chosen(batters[1:9, ], 0.25)),
  case("penguins --retest --above 50 --group species", retest = compared(penguins, penguins$species))
)

coupled <- function(first, second, sign = -1) {
  fair <- cor.test(sign * (first - second), first + second)
  list(r_by_chance = sign * sqrt((1 - cor(first, second)) / 2), oldham_r = fair$estimate[[1]], oldham_p = fair$p.value)
}
pupils <- sample_of("two-tests")
baseline <- list(
  case("two-tests --column d=posttest-pretest -y d", coupling = coupled(pupils$x, pupils$y)),
  case("two-tests --column d=pretest-posttest -y d --drop 1-9", coupling = coupled(pupils$x[-(1:9)], pupils$y[-(1:9)], 1)),
  case("two-tests --column d=round(100*(posttest-pretest)/pretest) -y d", coupling = coupled(log(pupils$x), log(pupils$y))),
  case("two-tests --column d=posttest/pretest -y d --log-y", coupling = coupled(log(pupils$x), log(pupils$y)))
)

league <- function(trials, events, later) {
  rate <- events / trials
  pooled <- sum(events) / sum(trials)
  w <- trials / (pooled * (1 - pooled))
  test <- suppressWarnings(prop.test(events, trials))
  real <- max(0, (test$statistic[[1]] - length(w) + 1) / (sum(w) - sum(w^2) / sum(w)))
  centre <- weighted.mean(rate, 1 / (1 / w + real))
  forecast <- centre + real / (real + 1 / w) * (rate - centre)
  list(mean = centre, spread = sqrt(real), chance_p = test$p.value, error_ratio = sum((rate - later)^2) / sum((forecast - later)^2),
       units = data.frame(row = seq_along(rate), rate, forecast))
}
counties <- sample_of("nc-sids")
leagues <- list(
  case("baseball-1970 --column n=45 --column hits=round(45*first_45_avg) -x n -y hits --league --later rest_of_season_avg",
       league = league(rep(45, 18), round(45 * batters$x), batters$y)),
  case("nc-sids --league --later later_rate", league = league(counties$x, counties$y, counties$later_rate))
)

dir.create("trust", showWarnings = FALSE)
writeLines(jsonlite::toJSON(c(tipping, before_after, baseline, leagues), auto_unbox = TRUE, digits = NA, pretty = TRUE), "trust/cases.json")
