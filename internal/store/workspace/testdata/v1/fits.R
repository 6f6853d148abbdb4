# The fit that each record must give. All the data are constructed, apart from R's cars.
show <- function(name, x, y) {
  b <- coef(lm(y ~ x))
  cat(sprintf('"%s": {%d, %.15g, %.15g},\n', name, length(x), b[1], b[2]))
}
kept <- c(1:10, 50, 91:100)
show("rows.csv", kept + 0.5, kept^2 %% 17)
show("cars", log10(cars$speed[-49]), log10(cars$dist[-49]))
show("blank", 0:2, c(0, 3, 3))
show("standard input", c(3, 4.5, 4, 8, 7), 2:6)
show("pasted", c(1, 4, 8), c(2, 3, 9))
show("class", c(1, 2, 4), c(5, 4, 0))
