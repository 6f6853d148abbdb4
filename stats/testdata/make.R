# Writes R's answers for what ../../testdata/reference does not cover.
# Run it in this folder: Rscript make.R (needs the jsonlite package).
case <- function(name) {
  d <- read.csv(file.path("../../samples/data", paste0(name, ".csv")))
  d <- d[complete.cases(d[1:2]), ]
  x <- d[[1]]
  y <- d[[2]]
  e <- resid(lm(y ~ x))
  list(
    name = name, x = x, y = y, lowess = lowess(x, y)$y,
    normal_scores = sort(qqnorm(e, plot.it = FALSE)$x),
    curve_p = summary(lm(y ~ poly(x, 2)))$coefficients[3, 4],
    wave_t = summary(lm(y ~ poly(x, 3)))$coefficients[4, 3],
    fan_p = cor.test(e^2, x)$p.value,
    skewness = mean(e^3) / mean(e^2)^1.5, kurtosis = mean(e^4) / mean(e^2)^2 - 3
  )
}
grid <- expand.grid(df = c(1, 2, 9, 300, 99999, 100000, 1e7), level = c(0.5, 0.95, 0.999))
grid$t <- qt((1 + grid$level) / 2, grid$df)
tails <- expand.grid(df = c(1, 5, 1000, 1e7), t = c(0.001, 2, 8, 30))
tails$p <- 2 * pt(-tails$t, tails$df)
out <- list(cases = lapply(c("cars", "stars", "mozzarella", "old-faithful", "florida-2000"), case), quantiles = grid, tails = tails)
writeLines(jsonlite::toJSON(out, auto_unbox = TRUE, digits = NA), "r.json")
