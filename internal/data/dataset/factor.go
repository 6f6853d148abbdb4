package dataset

import (
	"strings"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/data/table"
)

const factorCall = "factor("

// FactorOf is the formula, and so the name, of the computed column that takes a column's values as categories.
func FactorOf(c *table.Column) string { return factorCall + formula.Spell(c.Name) + ")" }

// Factored is the analysis with a control held fixed as categories.
func (s Snapshot) Factored(control int) Analysis {
	a, name := s.Analysis, FactorOf(s.Column(control))
	a.Define(Definition{name, name})
	f, _ := a.outline(s.Source.Table) // Check reports a mistake
	for _, role := range controlRoles {
		if *a.Of(role) == control {
			*a.Of(role) = table.FindName(f.table.Names(), name)
		}
	}
	return a
}

// withFactors computes each control that is given as factor(column), unless the table has a column of that name.
func (r Request) withFactors(t *table.Table) Request {
	for _, role := range controlRoles {
		name := strings.TrimSpace(*r.Columns.Of(role))
		if strings.HasPrefix(name, factorCall) && table.FindName(t.Names(), name) == table.None {
			r.Define(Definition{name, name})
		}
	}
	return r
}
