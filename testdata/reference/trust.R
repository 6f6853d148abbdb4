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

dir.create("trust", showWarnings = FALSE)
writeLines(jsonlite::toJSON(c(tipping), auto_unbox = TRUE, digits = NA, pretty = TRUE), "trust/cases.json")
