package column

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"fulcrum/internal/data/read/source"
	"fulcrum/internal/data/table"
	"fulcrum/internal/data/table/cell"
	"fulcrum/internal/format"
)

// ownMark is the decimal mark that a column's cells demand, or 0.
func (c *Column) ownMark() byte {
	n := c.Count
	// One odd 1,5 must not turn a column of 1.234 into thousands, but 1.234.567 may.
	explains := func(proof, grouped cell.Class, separator string) bool {
		return n(proof) > 0 && (10*n(proof) >= n(grouped) || strings.Contains(c.First(proof).Text, separator))
	}
	switch {
	case explains(cell.DotDecimal, cell.OpenComma, ",") &&
		outweighs(n(cell.DotDecimal)+n(cell.OpenDot), n(cell.CommaDecimal)):
		return '.'
	case explains(cell.CommaDecimal, cell.OpenDot, ".") &&
		outweighs(n(cell.CommaDecimal)+n(cell.OpenComma), n(cell.DotDecimal)):
		return ','
	}
	return 0
}

func (c *Column) settleMark() {
	f, form := c.file, &c.form
	n := c.Count
	open, settled := n(cell.OpenDot)+n(cell.OpenComma), n(cell.DotDecimal)+n(cell.CommaDecimal)
	form.Mark = c.ownMark()
	// Among typed cells, each text cell was entered on its own.
	form.OwnMarks = f.Text.Sheets != nil || f.Text.Place == source.InRecord
	given := map[string]byte{"dot": '.', "comma": ','}[cmp.Or(c.told("dot", "comma"), f.options.Get(table.Decimal))]
	if given != 0 && (form.Mark == 0 || open > settled) {
		form.Mark = given
	}
	if form.Mark != 0 {
		return
	}
	noDots, noCommas := !f.dot && n(cell.DotDecimal) == 0, !f.comma && n(cell.CommaDecimal) == 0
	form.Mark, c.assumed = '.', true
	switch separator := f.Format.Separator; {
	case c.wasSavedUndecided() && open+settled > 0:
		c.askMark()
	case form.OwnMarks && open == 0:
	case noDots && f.comma && (n(cell.OpenDot) == 0 || separator == ';'):
		form.Mark = ','
	case open+settled == 0, noCommas && f.dot,
		noCommas && n(cell.OpenComma) == 0 && separator != ';',
		noCommas && n(cell.OpenDot) == 0 && separator == ',':
	default:
		c.askMark()
	}
}

// wasSavedUndecided finds the quotes with which format 1 of saved files marked an ambiguous column.
func (c *Column) wasSavedUndecided() bool {
	return c.file.Format1 && slices.ContainsFunc(c.sample, func(f cell.Field) bool {
		return f.Quoted && (f.IsBlank() || cell.Classify(f).IsNumber())
	})
}

func (c *Column) askMark() {
	dot, comma := "a decimal point", "a decimal comma"
	cause := c.citeFirst(cell.DotDecimal) + " needs a decimal point, but " + c.citeFirst(cell.CommaDecimal) +
		" needs a decimal comma"
	if c.Count(cell.DotDecimal) == 0 || c.Count(cell.CommaDecimal) == 0 {
		open := c.First(cell.OpenDot)
		if c.Count(cell.OpenComma) > c.Count(cell.OpenDot) {
			open, dot = c.First(cell.OpenComma), "a thousands separator"
		} else {
			comma = "a thousands separator"
		}
		cause = c.cite(open) + " could have a decimal mark or a thousands separator"
		dot += " (" + under(open, '.') + ")"
		comma += " (" + under(open, ',') + ")"
	}
	c.ask(cause, table.Decimal.Answer("dot", dot), table.Decimal.Answer("comma", comma))
}

// under gives a number's value under a decimal mark.
func under(example cell.Example, mark byte) string {
	return cell.Format(cell.Number, (&cell.Form{Kind: cell.Number, Mark: mark, AnyUnit: true}).Read(example.Text))
}

// units lists the column's units, commonest first, and counts the cells whose
// letters are no unit: those of "3B", or of one "5k" among "5 apples".
func (c *Column) units() (units []cell.Unit, junk int) {
	if len(c.Units) > cell.MaxUnits {
		return nil, c.Traits[cell.Suffixed].Count
	}
	for _, u := range c.Units {
		if i := slices.IndexFunc(units, func(other cell.Unit) bool { return cell.SameUnit(u.Name, other.Name) }); i >= 0 {
			units[i].Count += u.Count
		} else {
			units = append(units, u)
		}
	}
	slices.SortStableFunc(units, func(a, b cell.Unit) int { return b.Count - a.Count })
	numbers := c.Between(cell.Whole, cell.OpenComma)
	units = slices.DeleteFunc(units, func(u cell.Unit) bool {
		spaced := strings.Contains(u.First.Text, " ")
		isCode := !spaced && len(u.Name) == 1 && u.Count < numbers && !strings.Contains("gms", u.Name)
		isJunk := u.Suffixed && !c.mayHaveMultiples() &&
			(isCode || !cell.IsUnit(u.Name) && (!spaced || 2*u.Count <= numbers))
		if isJunk {
			junk += u.Count
		}
		return isJunk
	})
	return units, junk
}

// mayHaveMultiples reports whether the column mixes K, M and the like with each other or with bare numbers, and has
// no other suffix. 12B is a flat or a seat. A saved file says so itself.
func (c *Column) mayHaveMultiples() bool {
	hasFactor := false
	for _, u := range c.Units {
		if u.Suffixed && cell.Multiple(u.Name) < 1e3 {
			return false
		}
		isMixed := u.Count < c.Between(cell.Whole, cell.OpenComma)
		isFactor := slices.Contains([]string{"k", "K", "M", "bn"}, u.Name) ||
			u.Name == "B" && strings.Contains(u.First.Text, ".")
		hasFactor = hasFactor || isMixed && isFactor
	}
	return hasFactor && (!c.file.isSaved() || len(c.forms) == 0) || c.told("kmb") != ""
}

// holdsFractions tells 1/8 and 3/4 from the dates 3/14 and 3/15, the score 8/10 and the pressure 120/80. Fractions
// are in lowest terms, and either have the denominators of a ruler or do not run in the calendar's order.
func (c *Column) holdsFractions() bool {
	var monthFirst, dayFirst []int
	isRuled, areDays := true, true
	for _, f := range c.sample {
		if c.Count(cell.Fraction) == 0 || cell.Classify(f) != cell.Fraction {
			continue
		}
		var above, below int
		_, _ = fmt.Sscanf(string(f.Text), "%d/%d", &above, &below) // both stay 0 for wide digits
		if big.NewRat(int64(above), int64(max(1, below))).Denom().Int64() != int64(below) ||
			above > below && below > 16 {
			return c.told("number") != ""
		}
		isRuled = isRuled && (below == 3 || below&(below-1) == 0)
		areDays = areDays && max(above, below) <= 31
		monthFirst, dayFirst = append(monthFirst, 32*above+below), append(dayFirst, 32*below+above)
	}
	inOrder := slices.IsSorted(monthFirst) || slices.IsSorted(dayFirst)
	return c.Count(cell.Fraction) > 0 && (isRuled || !areDays || !inOrder || c.told("number") != "")
}

// settleUnit asks unless the numbers are surely on one scale.
func (c *Column) settleUnit() {
	units, junk := c.units()
	bare := c.Between(cell.Whole, cell.OpenComma) - junk
	for _, u := range units {
		bare -= u.Count
	}
	if len(units) == 1 {
		c.form.Unit = units[0].Name
	}
	for _, form := range slices.Backward(c.forms) {
		if unit, found := strings.CutPrefix(form, "unit:"); found {
			c.form.Unit, c.form.OnlyUnit = unit, true
			return
		}
		if form == "number" {
			c.form.AnyUnit = true
			return
		}
	}
	isScaled := c.Has(cell.Feet) && bare == 0 && len(units) <= 2 &&
		!slices.ContainsFunc(units, func(u cell.Unit) bool { return u.Name != "in" && u.Name != "ft" })
	if isScaled {
		c.form.Unit, c.form.Multiples = "in", true
		return
	}
	var answers []table.Answer
	if c.mayHaveMultiples() {
		// Alone among bare numbers, K could be kelvins and M molar. m could be metres beside any.
		suffixes := slices.DeleteFunc(slices.Clone(units), func(u cell.Unit) bool { return !u.Suffixed })
		isSure := len(suffixes) > 1 && !slices.ContainsFunc(suffixes, func(u cell.Unit) bool { return u.Name == "m" })
		if isSure || c.told("kmb") != "" {
			c.form.Unit, c.form.Multiples = "", true
			return
		}
		answers = append(answers, c.readAs("K, M and B as thousands, millions and billions", "kmb"))
	}
	// A currency sign is often written only once, at the top.
	if len(units) == 0 || len(units) == 1 && (bare == 0 || !units[0].Suffixed && units[0].Name != "%") {
		return
	}
	only := func(count int, unit, what string) table.Answer {
		return c.readAs(fmt.Sprintf("only the %s %s", format.Plural(count, "number"), what), "unit:"+unit)
	}
	for _, u := range units[:min(len(units), 3)] {
		answers = append(answers, only(u.Count, u.Name, "in "+u.Name))
	}
	cause := c.cite(units[0].First) + " has a unit, but the column also has " +
		format.Plural(bare, "number") + " with none"
	if len(units) > 1 {
		cause = c.cite(units[0].First) + " and " + c.cite(units[1].First) + " have different units"
	}
	if bare > 0 {
		answers = append(answers, only(bare, "", "with no unit"))
	}
	c.ask(cause, append(answers, c.readAs("all the numbers, as if on one scale", "number"))...)
}
