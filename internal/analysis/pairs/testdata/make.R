# Writes R's airquality data (New York State Department of Conservation and the National Weather Service, 1973),
# which have gaps and ties, with R's pairwise correlations of them.
# Usage: Rscript make.R   (needs the jsonlite package)
write.csv(airquality, "airquality.csv", row.names = FALSE)
of <- function(method) unname(cor(airquality, use = "pairwise", method = method))
answers <- list(pearson = of("pearson"), spearman = of("spearman"), n = unname(crossprod(!is.na(airquality))))
writeLines(jsonlite::toJSON(answers, digits = NA), "airquality.json")
