package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"fulcrum/internal/dataset"
	"fulcrum/internal/explain"
	"fulcrum/stats"
)

// fitFlags choose a fit other than the plain line.
type fitFlags struct {
	controls, targets []string
	degree            int
}

func (c *fitFlags) add(f *pflag.FlagSet, request *dataset.Request) {
	f.StringArrayVar(&c.controls, dataset.RoleControl.Name, nil,
		"hold this `column` fixed, or factor(column) if its numbers are codes; may be repeated")
	f.IntVar(&c.degree, "degree", 1, "the `degree`: 1 for a line, 2 for a parabola, 3 for a cubic")
	f.BoolVar(&request.Origin, "origin", false, "hold the line to the origin")
	f.StringArrayVar(&c.targets, "solve", nil, "find the x at which the fit reaches this `y`, with an interval; may be repeated")
}

// apply puts the flags into the request. An empty value, --degree 1 and --origin=false turn off what a saved file or earlier work has.
func (c *fitFlags) apply(f *pflag.FlagSet, request *dataset.Request) error {
	isEmpty := func(text string) bool { return strings.TrimSpace(text) == "" }
	isChosen := func(name string) bool { return name != "" && name != dataset.NoColumn }
	controls := slices.DeleteFunc(c.controls, isEmpty)
	switch {
	case c.degree < 1 || c.degree > stats.MaxDegree:
		return errors.New("--degree is 1, 2 or 3")
	case c.degree > 1 && request.Origin:
		return errors.New("--origin does not go with --degree: only a straight line can be held to the origin")
	case isChosen(request.Columns.Weight) && isChosen(request.Columns.Count):
		return errors.New("choose --weight or --count, not both: weights are for a y that is an average, and counts for identical cases")
	case len(controls) > 0 && (c.degree > 1 || request.Origin):
		var shape dataset.Analysis
		shape.SetShape(uint8(c.degree), request.Origin)
		return errors.New("--control: " + explain.WhyNoControls(shape.Model()))
	}
	if f.Changed("degree") {
		request.Degree = uint8(c.degree)
	}
	request.FreeIntercept = f.Changed("origin") && !request.Origin
	request.Solve, request.Unsolved = strings.Join(slices.DeleteFunc(c.targets, isEmpty), dataset.SolveSeparator), f.Changed("solve")
	if !f.Changed(dataset.RoleControl.Name) {
		return nil
	}
	return request.Columns.SetControls(controls, dataset.NoColumn)
}
