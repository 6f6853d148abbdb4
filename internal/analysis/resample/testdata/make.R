# Writes r.json. Run it in this folder: Rscript make.R (needs the boot and jsonlite packages).
# With the argument "time" it prints how long boot takes over the work of BenchmarkTenThousandRuns instead.
slope <- function(d, i) cov(d[i, 1], d[i, 2]) / var(d[i, 1])
set.seed(1)
if (identical(commandArgs(TRUE), "time")) {
  d <- matrix(rnorm(2000), 1000)
  print(median(replicate(5, system.time(boot::boot(d, slope, 10000))[["elapsed"]])))
  quit()
}
# Every one of the 5,040 shuffles of seven rows, some of them tied.
orders <- function(v) if (length(v) == 1) list(v) else do.call(c, lapply(seq_along(v), function(i) lapply(orders(v[-i]), c, v[i])))
x <- c(1, 2, 2, 4, 5, 7, 9)
y <- c(3, 1, 4, 4, 2, 8, 5)
sums <- sapply(orders(y), function(v) 7 * sum(x * v) - sum(x) * sum(y))
seen <- 7 * sum(x * y) - sum(x) * sum(y)
exact <- list(x = x, y = y, p = c(mean(abs(sums) >= abs(seen)), mean(sums >= seen), mean(sums <= seen)))

d <- as.matrix(cars)
runs <- boot::boot(d, function(d, i) c(slope(d, i), cor(d[i, 1], d[i, 2])), 200000)$t
ends <- c(0.025, 0.975)
out <- list(
  exact = exact, cars = list(x = d[, 1], y = d[, 2], slope = quantile(runs[, 1], ends), r = quantile(runs[, 2], ends)),
  quantiles = quantile((1:47)^2, c(0.05, 0.95))
)
writeLines(jsonlite::toJSON(out, digits = NA), "r.json")
