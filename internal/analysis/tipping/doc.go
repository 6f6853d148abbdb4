// Package tipping finds the few rows that carry a study's conclusion, and how many it would be in clean data.
//
// # The search
//
// Each step removes the row that moves the slope, or t, most, and never leaves x or y constant. Up to 20,000 rows the
// search tries other figures too, such as the covariance, and keeps the smallest set. Each step looks among the 2,048
// likeliest rows. Once 4,000 are out, a step may take up to 256, if they move r by less than its standard error. The
// tests of package stats hold it against every subset of 400 samples, in which it missed a set that exists in 2 for the
// sign and 4 for the p-value.
//
// # The count for clean data
//
// Up to 1,000 rows it is the median of 15 searches. Beyond, it is the share of rows whose products of z-scores add up
// to the change that r needs. With controls it goes by the partial r.
package tipping
