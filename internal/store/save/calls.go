package save

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/read/record"
	"fulcrum/internal/data/table"
)

// Calls is what R and pandas must be told to get the fitted rows of one saved file.
type Calls struct {
	inR, inPandas []string // the arguments that read it

	analysis dataset.Analysis
	cluster  int // the column that was named or found, or table.None
	inFit    place
	columns  map[int]place // those of the fit
}

// place is a column of the file.
type place struct {
	index    int
	name     string
	isGroups bool // as a control, it is taken for categories
	// asWritten says that the header has just this name, and that no program will change it.
	asWritten bool
}

var (
	plainName   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_.]*$`)
	reservedInR = strings.Fields(`if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA
		NA_integer_ NA_real_ NA_complex_ NA_character_`)
)

func isPlainName(name string) bool {
	return plainName.MatchString(name) && !slices.Contains(reservedInR, name)
}

// calls describes the file, once it is written.
func (f *file) calls() Calls {
	c := Calls{analysis: f.Analysis, cluster: f.cluster, columns: map[int]place{}}
	separator := strconv.Quote(string(rune(f.separator)))
	header, _, _ := record.Format{Separator: f.separator}.Split(f.header, nil)
	if f.aligned {
		header, _, _ = record.Format{Separator: record.Spaces}.Split(f.header, nil)
	}
	hasNames := f.hasHeader() && len(header) == len(f.fields)+len(f.added)+1
	missing := quoteAll(f.missing)
	for _, argument := range []struct {
		isNeeded      bool
		inR, inPandas string
	}{
		{f.aligned, `sep = ""`, `sep=r"\s+"`},
		{!f.aligned && f.separator != ',', "sep = " + separator, "sep=" + separator},
		{f.decimalMark() == ',', `dec = ","`, `decimal=","`},
		{!hasNames, "header = FALSE", "header=None"},
		{!hasNames && f.hasHeader(), "skip = 1", "skiprows=1"},
		{f.padded, "strip.white = TRUE", "skipinitialspace=True"},
		{f.style.NotUTF8, `fileEncoding = "latin1"`, `encoding_errors="replace"`},
		{!f.style.NotUTF8 && f.hasBOM(), `fileEncoding = "UTF-8-BOM"`, ""},
		{true, "", "keep_default_na=False"},
		{true, "na.strings = c(" + missing + ")", "na_values=[" + missing + "]"},
	} {
		if argument.isNeeded {
			c.inR, c.inPandas = append(c.inR, argument.inR), append(c.inPandas, argument.inPandas)
		}
	}
	locate := func(p place) place {
		written := func(i int) string { return string(bytes.Trim(f.header[header[i].From:header[i].To], `"`)) }
		p.asWritten = hasNames && isPlainName(p.name) && written(p.index) == p.name
		return p
	}
	c.inFit = locate(f.lastPlace())
	for _, j := range f.fitColumns() {
		p := f.places[j]
		p.isGroups = f.Column(j).Kind == table.Text || j == f.Analysis.Group
		c.columns[j] = locate(p)
	}
	return c
}

// clusterInterval is the cluster jackknife of one coefficient. It needs no package: sandwich's vcovCL differs from it
// under weights.
const clusterInterval = `# The 95%% interval for coefficient %[1]d, leaving out each cluster in turn:
g <- unique(d[names(resid(fit)), ".cluster"])
G <- length(g); b <- coef(fit)[%[1]d]
bg <- sapply(g, function(k) coef(update(fit, data = d[d$.cluster != k, ]))[%[1]d])
b + qt(c(0.025, 0.975), G - 1) * sqrt((G - 1) / G * sum((bg - b)^2))`

// R reads the fitted rows of the file at path, and fits them.
func (c Calls) R(path string) string {
	lines := []string{call("d <- read.csv", strconv.Quote(path), c.inR...)}
	name := func(p place) string {
		rename := fmt.Sprintf("names(d)[%d] <- %q", p.index+1, p.name)
		lines = appendIf(lines, !p.asWritten && !slices.Contains(lines, rename), rename)
		if isPlainName(p.name) {
			return p.name
		}
		escaped := strconv.Quote(p.name)
		return "`" + strings.ReplaceAll(escaped[1:len(escaped)-1], "`", "\\`") + "`"
	}
	a, inFit := c.analysis, name(c.inFit)
	formula, weights := c.formula(name), ""
	rows := []string{"d <- subset(d, " + inFit + ")"}
	if a.Weight != table.None {
		weights = "weights = " + name(c.columns[a.Weight])
	}
	results := []string{"summary(fit)"}
	if c.cluster != table.None { // a row with no value is a cluster of its own
		column := "d$" + name(c.columns[c.cluster])
		rows = append(rows, call("d$.cluster <- ifelse", "is.na("+column+")", `paste("row", rownames(d))`, column))
		results = append(results, fmt.Sprintf(clusterInterval, a.Model().Terms()))
	}
	if a.Count != table.None {
		rows = append(rows, "d <- d[rep(seq_len(nrow(d)), d$"+name(c.columns[a.Count])+"), ]")
	}
	rows = append(rows, call("fit <- lm", formula, "data = d", weights))
	return strings.Join(slices.Concat(lines, rows, results), "\n") + "\n"
}

// formula is the fit in R's notation. name spells a column.
func (c Calls) formula(name func(place) string) string {
	a := c.analysis
	x, y := name(c.columns[a.X]), name(c.columns[a.Y])
	if a.LogX {
		x = "log10(" + x + ")"
	}
	if a.LogY {
		y = "log10(" + y + ")"
	}
	switch {
	case a.Degree > 0:
		return fmt.Sprintf("%s ~ poly(%s, %d, raw = TRUE)", y, x, a.Degree)
	case a.Origin:
		return y + " ~ 0 + " + x
	}
	terms := []string{x}
	for _, j := range a.Controls() {
		term := name(c.columns[j])
		if c.columns[j].isGroups {
			term = "factor(" + term + ")"
		}
		terms = append(terms, term)
	}
	return y + " ~ " + strings.Join(terms, " + ")
}

// Pandas reads the fitted rows of the file at path, and picks out x and y in their own units.
func (c Calls) Pandas(path string) string {
	read := call("d = pd.read_csv", strconv.Quote(path), c.inPandas...)
	column := func(p place) string {
		if p.asWritten {
			return fmt.Sprintf("d[%q]", p.name)
		}
		return fmt.Sprintf("d.iloc[:, %d]", p.index)
	}
	return fmt.Sprintf("import pandas as pd\n%s\nd = d[%s]\nx, y = %s, %s\n", read,
		column(c.inFit), column(c.columns[c.analysis.X]), column(c.columns[c.analysis.Y]))
}

func appendIf(list []string, wanted bool, item string) []string {
	if wanted {
		return append(list, item)
	}
	return list
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return strings.Join(quoted, ", ")
}

// call writes a function's call without its empty arguments, in lines that fit 80 columns.
func call(function, first string, others ...string) string {
	const width, indent = 78, "    "
	lines := []string{function + "(" + first}
	for _, argument := range others {
		last := &lines[len(lines)-1]
		switch {
		case argument == "":
		case len(*last)+len(argument)+len(", )") <= width:
			*last += ", " + argument
		default:
			lines = append(lines, indent+argument)
		}
	}
	return strings.Join(lines, ",\n") + ")"
}
