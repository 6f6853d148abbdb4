# Writes trust/cases.json: command lines of `fulcrum report`, each with R's answers.
# Run it in this folder: Rscript trust.R (needs the jsonlite package).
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

retest <- function(d, chosen = rep(TRUE, nrow(d)), mu = NULL, level = 0.95) {
  fit <- lm(y ~ x, d)
  if (is.null(mu)) {
    paired <- t.test(d$y, d$x, paired = TRUE, conf.level = level)
    shift <- c(paired$estimate, paired$conf.int)
    mu <- mean(d$x)
  } else {
    shift <- predict(fit, data.frame(x = mu), interval = "confidence", level = level) - mu
  }
  means <- colMeans(d[chosen, c("x", "y")])
  expected <- (coef(fit)[["x"]] - 1) * (means[["x"]] - mu)
  list(chosen = sum(chosen), first_mean = means[["x"]], second_mean = means[["y"]], change = diff(means)[[1]], from_regression = expected,
       rest = diff(means)[[1]] - expected, shift = shift[[1]], shift_ci = unname(shift[2:3]), population_mean = mu)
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
  case("galton --retest --above 71", retest = retest(galton, galton$x >= 71)),
  case("galton --retest --below 65.5 --level 0.9", retest = retest(galton, galton$x <= 65.5, level = 0.9)),
  case("galton --retest --above 71 --population-mean 68", retest = retest(galton, galton$x >= 71, 68)),
  case("galton --retest --above 71 --log-x --log-y", retest = retest(logs, galton$x >= 71)),
  case("baseball-1970 --retest --population-mean 0.25 --drop 10-18", retest = retest(batters[1:9, ], mu = 0.25)),
  case("penguins --retest --above 50 --group species", retest = compared(penguins, penguins$species))
)

dir.create("trust", showWarnings = FALSE)
writeLines(jsonlite::toJSON(c(tipping, before_after), auto_unbox = TRUE, digits = NA, pretty = TRUE), "trust/cases.json")
