package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/table"
	"fulcrum/internal/format"
)

// Adapted is the analysis of earlier work, made to suit a table that has since gained or lost columns.
type Adapted struct {
	Analysis
	// Changes says in sentences what had to change.
	Changes []string
	filters map[string]string // the filter's text, before and after its columns were renamed
}

// Adapt changes an analysis by whatever the request names, and checks it. A computed column whose name the table
// now has takes another, and formulas that can no longer be worked out are given up, unless they are plotted.
func (r Request) Adapt(a Analysis, t *table.Table) (Adapted, error) {
	adapted, err := r.adapt(Adapted{Analysis: a}, t)
	if _, isFormula := errors.AsType[*FormulaError](err); isFormula {
		if reduced := withoutBrokenFormulas(a, t); reduced.Changes != nil {
			return r.adapt(reduced, t)
		}
	}
	return adapted, err
}

func (r Request) adapt(w Adapted, t *table.Table) (_ Adapted, err error) {
	earlier, clashes := w.withoutClashes(t)
	if r.Computed == "" { // otherwise the command computes the column again, and means that one by its name
		w.rename(t, earlier, clashes)
		earlier, clashes = t, nil
	}
	w.Analysis, err = r.Override(w.Analysis, earlier)
	if err != nil {
		return w, err
	}
	w.rename(t, earlier, clashes)
	return w, w.Check(t)
}

// withoutClashes lists the computed columns whose names the table has, and gives it with those names out of reach.
func (s Settings) withoutClashes(t *table.Table) (_ *table.Table, clashes []int) {
	earlier := *t
	earlier.Columns = slices.Clone(t.Columns)
	for i, d := range s.Definitions() {
		for j, c := range t.Columns {
			if strings.EqualFold(c.Name, d.Name) {
				earlier.Columns[j] = new(*c)
				earlier.Columns[j].Name, clashes = NoColumn, append(clashes, i)
			}
		}
	}
	return &earlier, slices.Compact(clashes)
}

// rename numbers the computed columns that clash with t's, and respells the formulas that name them.
func (w *Adapted) rename(t, earlier *table.Table, clashes []int) {
	if clashes == nil {
		return
	}
	f, _ := w.outline(earlier) // Check reports a mistake
	all, taken, names := w.Definitions(), append(t.Names(), f.table.Names()...), map[int]string{}
	for _, i := range clashes {
		old := all[i].Name
		for n := 2; table.MatchName(taken, all[i].Name) != table.None; n++ {
			all[i].Name = old + "_" + strconv.Itoa(n)
		}
		names[f.own+i], taken = all[i].Name, append(taken, all[i].Name)
		w.Changes = append(w.Changes, fmt.Sprintf("The data have gained a column %s, so your computed one is now %s.",
			table.Quote(old), table.Quote(all[i].Name)))
	}
	for i, compiled := range f.computed {
		if compiled != nil {
			all[i].Formula = compiled.Respelled(names)
		}
	}
	w.setDefinitions(all)
	if f.filter != nil {
		where := f.filter.Respelled(names)
		w.filters, w.Where = map[string]string{w.Where: where}, where
	}
}

// withoutBrokenFormulas gives up the computed columns and the filter that do not compile.
func withoutBrokenFormulas(a Analysis, t *table.Table) Adapted {
	w := Adapted{Analysis: a}
	earlier, _ := a.withoutClashes(t)
	for {
		f, err := w.outline(earlier)
		mistake, isFormula := errors.AsType[*FormulaError](err)
		if _, asks := errors.AsType[*table.Question](err); asks || !isFormula {
			return w
		}
		if i := slices.Index(f.computed, nil); i < 0 {
			w.Where = ""
		} else if w.Analysis, err = w.Redefined(t, f.own+i, Definition{}); err != nil { // it is plotted
			return w
		}
		change := fmt.Sprintf("Gave up %s, %s, which no longer suits the data.", mistake.Of, mistake.Text)
		w.Changes = append(w.Changes, format.Clean(change))
	}
}

// Edits gives a history's edits with the filter's new text, so that the rows which were added under it still pass.
func (w Adapted) Edits(edits []Edit) []Edit {
	edits = slices.Clone(edits)
	for i, e := range edits {
		if where, ok := w.filters[e.Filter]; ok {
			edits[i].Filter = where
		}
	}
	return edits
}
