# Writes r.tsv: formulas that mean the same in R, each with R's answer for six constructed rows.
# Usage: Rscript make.R
d <- data.frame(
  a = c(1, -2.5, NA, 4, 0, 0.15), b = c(2, NA, NA, -3, 0, 7), Sepal.Width = 1:6,
  kind = c("oak", "ash", NA, "oak", "Elm tree", "ash"), `body mass` = c(10, 20, 30, NA, 50, 60),
  when = as.Date(c("2020-01-31", "2021-03-01", NA, "2019-12-31", "2020-02-29", "2020-01-01")), check.names = FALSE
)
formulas <- c(
  'a + b * 2', '-a ^ 2', '2 ^ -b', '2 ^ 3 ^ a', 'a / b', 'a %% b', '-7 %% b', '(a + 1) / (b - 1)', '`body mass` / Sepal.Width',
  'log(b)', 'log(b, 2)', 'sqrt(a)', 'abs(a) * sign(b)', 'round(a)', 'round(a, 1)', 'round(`body mass` + 5, -1)', 'pmin(a, b, 1)', '1e-2 * a + .5',
  'a > 0', 'a > 0 & b > 0', 'a > 0 | b > 0', 'a < 0 | b > 0', 'a < 0 & b > 0', '!a > 0', '!a + 1 > 2 & b < 5', '!(a > 0 | b > 0)', '(!a > 0) * 5 > 2',
  '!!a > 0', 'a > 0 | b > 0 & a < 0', 'is.na(a) | a > 1', '!is.na(kind)', 'kind == "oak"', 'kind != "oak"', '"oak" == kind', 'a == "4"',
  'kind %in% c("oak", "ash")', '!kind %in% c("oak")', 'a %in% c(1, -2.5)', '(a > 0) + (b > 0)', '(a > 0) == TRUE', 'ifelse(!a > 0, b, -b)',
  'ifelse(a > 0, "up", "down")', 'ifelse(a > 0, NA, b)', 'when >= "2020-01-31"', 'when + 1 > "2020-02-29"', 'when - when'
)
answer <- function(text) {
  v <- suppressWarnings(eval(str2lang(text), d))
  cells <- if (is.character(v)) v else sprintf("%.15g", as.numeric(v) + 0)
  paste(c(text, ifelse(is.na(v), "NA", cells)), collapse = "\t")
}
writeLines(sapply(formulas, answer), "r.tsv")
