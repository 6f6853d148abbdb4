# Writes R's answers for what ../../testdata/reference does not cover.
# Run it in this folder: Rscript make.R (needs the jsonlite, fBasics and sandwich packages).
case <- function(name) {
  d <- read.csv(file.path("../../samples/data", paste0(name, ".csv")))
  d <- d[complete.cases(d[1:2]), ]
  x <- d[[1]]
  y <- d[[2]]
  e <- resid(lm(y ~ x))
  fit <- lm(y ~ x)
  hc3 <- sandwich::vcovHC(fit, "HC3")
  at <- c(1, max(x))
  list(
    hc3_se = unname(sqrt(diag(hc3))), hc3_fitted_se = sqrt(drop(at %*% hc3 %*% at)),
    greater_p = cor.test(x, y, alternative = "greater")$p.value, less_p = cor.test(x, y, alternative = "less")$p.value,
    normality_p = if (length(e) >= 20) unname(fBasics::dagoTest(e)@test$p.value[1]) else 0,
    normality_k2 = if (length(e) >= 20) unname(fBasics::dagoTest(e)@test$statistic[1]) else 0,
    name = name, x = x, y = y, lowess = lowess(x, y)$y,
    normal_scores = sort(qqnorm(e, plot.it = FALSE)$x),
    curve_p = summary(lm(y ~ poly(x, 2)))$coefficients[3, 4],
    wave_t = summary(lm(y ~ poly(x, 3)))$coefficients[4, 3],
    fan_p = cor.test(e^2, x)$p.value,
    skewness = mean(e^3) / mean(e^2)^1.5, kurtosis = mean(e^4) / mean(e^2)^2 - 3
  )
}
series <- function(name) {
  y <- as.numeric(get(name))
  x <- as.numeric(time(get(name)))
  n <- length(y)
  fits <- lapply(1:3, function(degree) lm(y ~ poly(x, degree)))
  lags <- sapply(fits, function(fit) acf(resid(fit), plot = FALSE)$acf[2])
  tests <- lapply(fits, drift_test)
  slope <- coef(lm(y ~ x))[[2]]
  list(name = name, x = x, y = y, lags = lags, p = sapply(tests, function(test) 2 * pt(-abs(test$t), test$df)),
       ci = slope + c(-1, 1) * qt(0.975, tests[[1]]$df) * abs(slope / tests[[1]]$t))
}
# The test of a fit's last term under AR(1) errors of unknown rho, from the whole correlation matrices.
drift_test <- function(fit) {
  X <- model.matrix(fit); e <- resid(fit); n <- nrow(X); k <- ncol(X); df <- n - k
  rho <- c(0, 1 - exp(-(seq_len(log(4 * n) / 0.05) - 0.5) * 0.05))
  each <- sapply(rho, function(r) {
    R <- toeplitz(r^(0:(n - 1))); A <- t(X) %*% solve(R, X); b <- t(X) %*% solve(R, e)
    sse <- drop(e %*% solve(R, e) - t(b) %*% solve(A, b))
    c(-(determinant(R)$modulus + determinant(A)$modulus + df * log(sse)) / 2,
      log(max(1, sse / sum(e^2) * drop(X[, k] %*% R %*% X[, k]) / sum(X[, k]^2))))
  })
  w <- c(0.7, 0.28 * (1 - head(rho[-1], -1)) * 0.05, 0.02) * exp(each[1, ] - max(each[1, ]))
  w <- w / sum(w); w[w < 1e-6] <- 0
  centre <- sum(w * each[2, ]); spread <- sum(w * each[2, ]^2) - centre^2
  merged <- uniroot(function(v) trigamma(v / 2) - trigamma(df / 2) - spread, c(1, df), tol = 1e-13)$root
  bias <- function(v) log(v / 2) - digamma(v / 2)
  list(t = summary(fit)$coefficients[k, 3] / sqrt(exp(centre + bias(df) - bias(merged))), df = merged)
}
# Groups of unequal size, one with a single row and one with a single x.
parallel <- function() {
  x <- c(1, 2, 4, 7, 3, 5, 6, 9, 9, 9, 2)
  y <- c(2, 3, 7, 8, 9, 8, 11, 4, 6, 9, 5)
  g <- c(0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3)
  common <- lm(y ~ x + factor(g))
  list(x = x, y = y, group = g, slope = unname(summary(common)$coefficients["x", ]), ci = unname(confint(common)["x", ]),
       equal_p = anova(common, lm(y ~ x * factor(g)))[2, "Pr(>F)"])
}
# HC3 beside a group, with weights, and with counts as repeated rows. Row 1 is a group by itself.
sandwiched <- function(weighting) {
  d <- data.frame(x = mtcars$wt, y = mtcars$mpg, g = mtcars$am, w = if (weighting == 0) 1 else mtcars$carb)
  d$g[1] <- 2
  used <- d[-1, ]
  if (weighting == 2) used <- transform(used[rep(seq_len(nrow(used)), used$w), ], w = 1)
  test <- function(formula, term) {
    fit <- lm(formula, used, weights = w)
    se <- sqrt(sandwich::vcovHC(fit, "HC3")[term, term])
    c(se, 2 * pt(-abs(coef(fit)[[term]] / se), df.residual(fit)))
  }
  list(weighting = weighting, x = d$x, y = d$y, group = d$g, w = d$w, common = test(y ~ x + g, "x"), equal_p = test(y ~ x * g, "x:g")[2])
}
grid <- expand.grid(df = c(0.5, 1, 2, 9, 300, 99999, 100000, 1e7), level = c(0.5, 0.95, 0.999))
grid$t <- qt((1 + grid$level) / 2, grid$df)
tails <- expand.grid(df = c(1, 5, 1000, 1e7), t = c(0.001, 2, 8, 30))
tails$p <- 2 * pt(-tails$t, tails$df)
out <- list(cases = lapply(c("cars", "stars", "mozzarella", "old-faithful", "florida-2000"), case), quantiles = grid, tails = tails,
            series = lapply(c("LakeHuron", "Nile"), series), parallel = parallel(), sandwiched = lapply(0:2, sandwiched))
writeLines(jsonlite::toJSON(out, auto_unbox = TRUE, digits = NA), "r.json")
