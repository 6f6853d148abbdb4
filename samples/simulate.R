# Writes three simulated samples. Run it in this folder: Rscript simulate.R
# In the first two, x and y depend on the third column and not on one another.
write <- function(name, d) write.csv(d, file.path("data", name), row.names = FALSE, quote = FALSE)

set.seed(2)
temperature_c <- round(19 - 11 * cos(2 * pi * (1:60) / 12) + rnorm(60, 0, 2), 1)
write("ice-cream.csv", data.frame(
  ice_cream_sales = round(120 + 14 * temperature_c + rnorm(60, 0, 38)),
  drownings = round(3 + 0.55 * temperature_c + rnorm(60, 0, 1.7)),
  temperature_c
))

set.seed(2)
age <- rep(6:11, each = 12)
write("shoe-reading.csv", data.frame(
  shoe_size_eu = round(21 + 1.4 * age + rnorm(72, 0, 1.1)),
  reading_score = round(-12 + 8 * age + rnorm(72, 0, 6.5)),
  age
))

# 120 pupils sit two tests. Each score is a lasting skill plus fresh luck, and nobody learns anything between them.
set.seed(2027)
skill <- rnorm(120, 60, 8)
write("two-tests.csv", data.frame(pretest = round(skill + rnorm(120, 0, 6)), posttest = round(skill + rnorm(120, 0, 6))))
