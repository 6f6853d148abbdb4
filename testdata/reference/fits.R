# Writes fits/: R's answers for weights, counts, curves, lines through the origin, controls and solving.
# The data are R's own mtcars (Henderson and Velleman, 1981) and longley (Longley, 1967), in NIST's units,
# and ChickWeight (Crowder and Hand, 1990).
# fits/standards.csv is constructed: a calibration whose errors grow in proportion to the concentration.
# Usage, from this folder: Rscript fits.R   (needs the jsonlite package)

term <- function(fit, name, as) {
  k <- summary(fit)$coefficients[name, ]
  setNames(list(k[[1]], k[[2]], max(k[[4]], 1e-300), unname(confint(fit)[name, ])), paste0(as, c("", "_se", "_p", "_ci")))
}
shapes <- list(line = y ~ x, origin = y ~ 0 + x, parabola = y ~ x + I(x^2), cubic = y ~ x + I(x^2) + I(x^3))
shape_flags <- list(line = NULL, origin = "--origin", parabola = c("--degree", "2"), cubic = c("--degree", "3"))

# Counts are fitted by repeating the rows. A prediction is for a row of the mean weight, unless the weights follow x.
model <- function(formula, d, weighting) {
  if (weighting == "count") d <- d[rep(seq_len(nrow(d)), d$w), ]
  if (weighting != "weight") d$w <- 1
  environment(formula) <- environment()
  lm(formula, d, weights = w)
}
band <- function(fit, x, kind) unname(predict(fit, data.frame(x), interval = kind, weights = mean(weights(fit)))[1, ])

figures <- function(d, shape, weighting) {
  fit <- model(shapes[[shape]], d, weighting)
  s <- summary(fit)
  want <- list(n = nrow(d), r_squared = s$r.squared, adj_r_squared = s$adj.r.squared, residual_se = s$sigma,
               ss_residual = deviance(fit), f = s$fstatistic[[1]])
  if (weighting == "count") want$cases <- sum(d$w)
  if (shape != "origin") want <- c(want, term(fit, "(Intercept)", "intercept"))
  if (shape %in% c("line", "origin")) return(c(want, term(fit, "x", "slope")))
  c(want, list(slope = NA, r = NA, curve = list(coefficients = unname(coef(fit)), coefficients_se = unname(s$coefficients[, 2]),
                                                p_against_line = anova(model(y ~ x, d, weighting), fit)[2, "Pr(>F)"])))
}

# With counts, leverage and Cook's D are of the whole row, and the scaled residuals of one case.
rows_of <- function(d, shape, weighting) {
  fit <- model(shapes[[shape]], d, weighting)
  lapply(seq_len(nrow(d)), function(i) {
    mine <- if (weighting == "count") which(rep(seq_len(nrow(d)), d$w) == i) else i
    rest <- model(shapes[[shape]], d[-i, ], weighting)
    moved <- sum(weights(fit) * (fitted(fit) - predict(rest, fit$model))^2)
    row <- list(residual = resid(fit)[[mine[1]]], leverage = sum(hatvalues(fit)[mine]), studentized = rstudent(fit)[[mine[1]]],
                cooks_d = moved / (fit$rank * sigma(fit)^2))
    if (shape %in% c("line", "origin")) row$slope_without <- coef(rest)[["x"]]
    if (shape == "line") row$r_without <- sign(coef(rest)[["x"]]) * sqrt(summary(rest)$r.squared)
    row
  })
}

case <- function(file, args, want) list(file = file, args = I(args), want = want)

cases_of <- function(file, table, x, y, w, group, controls) {
  d <- data.frame(x = table[[x]], y = table[[y]], w = table[[w]], g = table[[group]], table[controls])
  at <- max(d$x) + 1
  all <- list()
  for (weighting in c("none", "weight", "count")) {
    base <- c("-x", x, "-y", y, if (weighting != "none") c(paste0("--", weighting), w))
    for (shape in names(shapes)) {
      fit <- model(shapes[[shape]], d, weighting)
      want <- figures(d, shape, weighting)
      want$points <- rows_of(d, shape, weighting)
      want$predictions <- list(list(y = band(fit, at, "confidence")[1], confidence = band(fit, at, "confidence")[2:3],
                                    prediction = band(fit, at, "prediction")[2:3]))
      want$groups <- lapply(unique(d$g), function(g) figures(d[d$g == g, ], shape, weighting))
      if (shape == "line") want <- c(want, term(model(y ~ x + factor(g), d, weighting), "x", "common_slope"))
      all <- c(all, list(case(file, c(base, shape_flags[[shape]], "--points", "--predict", at, "--group", group), want)))
    }
    fit <- model(reformulate(c("x", controls), "y"), d, weighting)
    adjusted <- c(list(r_squared = summary(fit)$r.squared, residual_se = sigma(fit)), term(fit, "x", "slope"))
    adjusted$coefficients <- lapply(names(coef(fit)), function(name) term(fit, name, "estimate"))
    t <- summary(fit)$coefficients["x", 3]
    if (weighting != "count") {
      i <- unname(which.max(cooks.distance(fit)))
      rest <- model(formula(fit), d[-i, ], weighting)
      t_rest <- summary(rest)$coefficients["x", 3]
      adjusted$most_influential <- list(row = i, cooks_d = cooks.distance(fit)[[i]], slope_without = coef(rest)[["x"]],
                                        r_without = t_rest / sqrt(t_rest^2 + df.residual(rest)))
    }
    want <- list(adjusted = adjusted, partial_r = t / sqrt(t^2 + df.residual(fit)))
    all <- c(all, list(case(file, c(base, rbind("--control", controls)), want)))
  }
  all
}

solved <- function(file, table, x, y, w, shape, weighting, target, within) {
  fit <- model(shapes[[shape]], data.frame(x = table[[x]], y = table[[y]], w = table[[w]]), weighting)
  root <- function(i) uniroot(function(v) band(fit, v, "prediction")[i] - target, within, tol = 1e-13)$root
  args <- c("-x", x, "-y", y, if (weighting != "none") c(paste0("--", weighting), w), shape_flags[[shape]], "--solve", target)
  case(file, args, list(solutions = list(list(y = target, x = root(1), interval = sort(c(root(2), root(3)))))))
}

# Under weights of 1/x², a new reading at x has that weight too.
calibrated <- function(file, target, at) {
  fit <- lm(area ~ conc, read.csv(file.path("fits", file)), weights = w)
  band <- function(v) unname(predict(fit, data.frame(conc = v), interval = "prediction", weights = v^-2)[1, ])
  root <- function(i) uniroot(function(v) band(v)[i] - target, c(1, 500), tol = 1e-13)$root
  case(file, c("-x", "conc", "-y", "area", "--weight", "w", "--solve", target, "--predict", at),
       list(solutions = list(list(y = target, x = root(1), interval = sort(c(root(2), root(3))), caution = "")),
            predictions = list(list(prediction = band(at)[2:3], inference = list(prediction = band(at)[2:3])))))
}

# The cluster jackknife, by refitting without each chick. f gives the figures of a fit.
jackknife <- function(formula, d, weighting, f = function(fit) coef(fit)[["x"]]) {
  b <- f(model(formula, d, weighting))
  without <- sapply(split(seq_len(nrow(d)), d$chick), function(rows) f(model(formula, d[-rows, ], weighting)))
  g <- length(without)
  se <- sqrt((g - 1) / g * sum((without - b)^2))
  most <- which.max(abs(without - b))
  list(se = se, p = max(2 * pt(-abs(b / se), g - 1), 1e-300), ci = b + c(-1, 1) * qt(0.975, g - 1) * se,
       clusters = list(column = "chick", count = g, most_influential = list(
         name = names(most), rows = sum(d$chick == names(most)), slope_without = without[[most]])))
}
tested <- function(j, as) c(list(method = "cluster"), setNames(j[c("se", "p", "ci")], paste0(as, c("_se", "_p", "_ci"))))

clustered <- function(file) {
  table <- read.csv(file.path("fits", file))
  d <- with(table, data.frame(x = age, y = weight, w = scales, chick, diet))
  all <- list()
  for (weighting in c("none", "weight", "count")) {
    base <- c("-x", "age", "-y", "weight", "--cluster", "chick", if (weighting != "none") c(paste0("--", weighting), "scales"))
    for (shape in names(shapes)) {
      at_ten <- jackknife(shapes[[shape]], d, weighting, function(fit) unname(predict(fit, data.frame(x = 10))))
      want <- list(predictions = list(list(inference = list(confidence = at_ten$ci))))
      if (shape %in% c("line", "origin")) {
        j <- jackknife(shapes[[shape]], d, weighting)
        want <- c(want, list(inference = tested(j, "slope"), clusters = j$clusters))
      }
      all <- c(all, list(case(file, c(base, shape_flags[[shape]], "--predict", 10), want)))
    }
    # Chicks lie within diets, are crossed with the scales, and may be held fixed themselves.
    for (column in c("diet", "scales", "chick")) {
      d$held <- factor(table[[column]])
      j <- jackknife(y ~ x + held, d, weighting)
      want <- list(group_inference = tested(j, "common_slope"), adjusted = list(inference = tested(j, "slope"), clusters = j$clusters))
      all <- c(all, list(case(file, c(base, "--group", column, "--control", column), want)))
    }
  }
  all
}

write_cases <- function(cases, path) writeLines(jsonlite::toJSON(cases, auto_unbox = TRUE, digits = I(13), na = "null"), path)

if (sys.nframe() == 0) {
  cars <- mtcars[c("wt", "mpg", "disp", "hp", "carb", "am")]
  cars$engine <- factor(mtcars$cyl, c(6, 4, 8), c("medium", "small", "large"))
  write.csv(cars, "fits/mtcars.csv", row.names = FALSE, quote = FALSE)
  nist <- with(longley, data.frame(y = Employed * 1000, x1 = GNP.deflator, x2 = GNP * 1000, x3 = Unemployed * 10,
                                   x4 = Armed.Forces * 10, x5 = Population * 1000, x6 = Year))
  write.csv(round(nist, 1), "fits/longley.csv", row.names = FALSE, quote = FALSE)
  # The first five chicks of each diet. The column scales is constructed, to serve as weights.
  chicks <- subset(ChickWeight, as.integer(as.character(Chick)) %% 10 %in% 1:5 & !Chick %in% 11:15)
  write.csv(with(chicks, data.frame(age = Time, weight, chick = paste0("c", Chick), diet = letters[Diet], scales = 1 + seq_along(Time) %% 5 %% 3)),
            "fits/chicks.csv", row.names = FALSE, quote = FALSE)
  write_cases(c(cases_of("mtcars.csv", cars, "wt", "mpg", "carb", "am", c("hp", "engine")), clustered("chicks.csv"), list(
    solved("mtcars.csv", cars, "wt", "mpg", "carb", "line", "none", 20, c(0, 9)),
    solved("mtcars.csv", cars, "wt", "mpg", "carb", "line", "weight", 20, c(0, 9)),
    solved("mtcars.csv", cars, "wt", "mpg", "carb", "parabola", "count", 25, c(0, 5)),
    solved("mtcars.csv", cars, "wt", "disp", "carb", "origin", "none", 200, c(0, 9)),
    calibrated("standards.csv", 8000, 3)
  )), "fits/cases.json")
}
