package explain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/points"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Reliance says what a fit rests on. Any part may be empty. Each short form is one sentence, which leaves a
// message room to name a key.
type Reliance struct {
	// Warning names the rows that change the result or turn the verdict. Aside names any outliers that do neither,
	// and the row that matters most if the warning does not.
	Warning, Aside format.Phrase
	// Rows is those that the warning is about.
	Rows points.Rows
	// Cluster names the cluster that matters most, unless the warning does. ClusterLeads puts it before the warning:
	// it holds the hidden group, or it turns the verdict where no rows change the result.
	Cluster      format.Phrase
	ClusterLeads bool
	// Verdict replaces the usual one where the named rows, or clusters that are not allowed for, keep a clear slope
	// from showing.
	Verdict string
}

// Reliance may walk the data, to learn the verdict without the rows.
func (in *Inference) Reliance() (r Reliance) {
	s, d := in.study, in.diagnosis
	if d.Most == nil {
		return r
	}
	var outliers, named *study.Omission
	for _, f := range d.Findings {
		if f.Kind == study.Outlier {
			outliers = f.Without
		}
		named = cmp.Or(f.Without, named)
	}
	warn := func(o *study.Omission, long, lead, name string) {
		r.Rows, r.Warning = o.Rows, format.Phrase{Long: long, Short: in.briefly(o, lead, name)}
	}
	most := s.Name(d.Most.Rows...)
	switch {
	case d.Hidden != nil:
		warn(named, Join(s.HiddenText(d.Hidden).Long, in.turnText(named)), s.hiddenLead(d.Hidden), "them")
	case d.Has(study.Influential):
		lead := "one row changes this"
		if !in.changes(d.Most, 0.2) {
			lead = "one row pulls hard"
		}
		warn(d.Most, in.dominantText(outliers), lead, most)
	case outliers != nil:
		them := Pronoun(named.Rows)
		warn(named, Join(s.outlierText(named.Rows), in.without(named, them)), s.outlierLead(named.Rows), them)
		if !in.changes(named, 0.1) {
			r = Reliance{Aside: r.Warning}
		}
	}
	switch {
	case named != nil && slices.Equal(named.Rows, d.Most.Rows):
	case r.Warning.Long == "" && in.turnText(d.Most) != "":
		warn(d.Most, "One row decides whether there is a clear slope. "+in.without(d.Most, most),
			"one row decides", most)
	case r.Warning.Long == "" && in.PullsHard():
		warn(d.Most, s.fill("One row pulls hard on the {line}. ")+in.without(d.Most, most), "one row pulls hard", most)
	default:
		r.Aside = format.Phrase{Long: r.Aside.Long}.Plus(in.mostText())
	}
	if named != nil && named.Fit.Slope.V*s.Fit.Slope.V > 0 {
		if turn, _ := in.Turn(named); turn == study.OnlyThenClear {
			r.Verdict = fmt.Sprintf("It holds 0 (%s) only because of %s: the other rows show a clear slope.",
				format.PIs(in.Slope.P.V), dataset.NameRows(named.Rows))
		}
	}
	if in.ClustersHideSlope() {
		r.Verdict = fmt.Sprintf("It holds 0 (%s) only because it takes no account of the clusters.",
			format.PIs(in.Slope.P.V))
	}
	if c := d.Clusters; c.CanAllow() && c.Most != nil &&
		(d.Hidden == nil || !slices.Equal(d.Hidden.Rows, c.Most.Rows)) {
		name := s.ClusterName(c.Grouping, c.First)
		r.Cluster.Long = fmt.Sprintf("Of the clusters, %s matters most. %s", name,
			in.without(c.Most, "its "+format.Plural(len(c.Most.Rows), "row")))
		r.Cluster.Short = in.briefly(c.Most, "of "+format.Count(c.Count)+" clusters, "+name+" matters most", "it")
		r.ClusterLeads = !d.Has(study.Influential) && in.turnText(c.Most) != "" ||
			d.Hidden != nil && !slices.ContainsFunc(r.Rows, func(row int) bool { return !c.Most.Rows.Has(row) })
	}
	return r
}

// changes reports whether leaving rows out moves the figures by a share, or turns the verdict.
func (in *Inference) changes(o *study.Omission, share float64) bool {
	return in.Moves(o, share) || in.turnText(o) != ""
}

// briefly is a lead, and in the same sentence the main figure and the verdict without some rows.
func (in *Inference) briefly(o *study.Omission, lead, name string) string {
	s := in.study
	turn, _ := in.Turn(o)
	figure := "there is no " + s.Shape()
	switch {
	case o.Fit.Slope.OK():
		figure = fmt.Sprintf("the %s is %s, not %s", s.SlopeNoun(), format.Number(s.rate(o.Fit.Slope.V)),
			s.SlopeFigure(s.Fit.Slope.V))
	case o.Fit.Exists():
		figure = s.rSquaredShift(&s.Fit, &o.Fit).Short
	}
	return format.Sentence(fmt.Sprintf("%s: without %s %s%s", lead, name, figure, map[study.Turn]string{
		study.NoLongerClear:    ", and could be chance",
		study.OnlyThenClear:    ", and beyond chance",
		study.ClearTheOtherWay: ", and beyond chance",
	}[turn]))
}

// outlierLead names outliers in a few words.
func (s *Study) outlierLead(rows points.Rows) string {
	if len(rows) == 1 {
		return s.Name(rows...) + " lies far off"
	}
	return rowList(rows) + " lie far off"
}

// hiddenLead names a hidden group in a few words.
func (s *Study) hiddenLead(g *study.HiddenGroup) string {
	if g.Shared != "" {
		return fmt.Sprintf("%s rows (%s) hide one another", format.Count(len(g.Rows)), shortName(g.Shared))
	}
	return rowList(g.Rows) + " hide one another"
}

// Pronoun is "it" or "them".
func Pronoun(rows points.Rows) string {
	if len(rows) == 1 {
		return "it"
	}
	return "them"
}

// without says what the fit is without some rows, and what becomes of the verdict.
func (in *Inference) without(o *study.Omission, name string) string {
	return Join(in.study.contrastText(o.Contrast, name).Sentence().Long, in.turnText(o))
}

func (in *Inference) turnText(o *study.Omission) string {
	turn, p := in.Turn(o)
	if turn == study.SameVerdict || !p.OK() {
		return ""
	}
	return fmt.Sprintf(map[study.Turn]string{
		study.NoLongerClear:    "The slope could then be chance (%s).",
		study.OnlyThenClear:    "Only then is the slope more than chance (%s).",
		study.ClearTheOtherWay: "The slope is then more than chance the other way (%s).",
	}[turn], format.PIs(p.V))
}

func (in *Inference) mostText() format.Phrase {
	s, d := in.study, in.diagnosis
	name, without := s.Name(d.Most.Rows...), s.contrastText(d.Most.Contrast, "it").Long
	if d.Most.Fit.Slope.OK() {
		without = fmt.Sprintf("without it the %s is %s", s.SlopeNoun(), s.SlopeFigure(d.Most.Fit.Slope.V))
	}
	template := format.Phrase{Long: "No one row matters much. The one that matters most is %s: %s.",
		Short: "%s matters most, and not much: %s."}
	if d.Rows() != nil || d.Has(study.Clustered) || in.Moves(d.Most, 0.1) {
		template = format.Phrase{Long: "The one row that matters most is %s: %s.", Short: "%s matters most: %s."}
	}
	return template.Fill(name, without).Sentence()
}

// dominantText is for a row that dominates the fit, and any other outliers.
func (in *Inference) dominantText(outliers *study.Omission) string {
	s, most := in.study, in.diagnosis.Most
	row := most.Rows[0]
	lead, name := "One row changes this result.", s.Name(row)
	if !most.Fit.Exists() {
		lead = s.fill("The {line} rests on one row.")
	} else if !in.changes(most, 0.2) {
		lead = s.fill("One row pulls hard on the {line}.")
	}
	switch standing := s.Standing(row); {
	case outliers != nil && outliers.Rows.Has(row):
		name += s.fill(", which lies far {side} the {line},", "{side}", s.side(most.Rows))
	case standing == study.FarOut && !s.IsHeld():
		name += s.fill(", which lies far out in {x},")
	}
	text := Join(lead, in.without(most, name))
	if outliers == nil {
		return text
	}
	if others := slices.DeleteFunc(slices.Clone(outliers.Rows), most.Rows.Has); len(others) > 0 {
		return Join(text, s.outlierText(others))
	}
	return text
}

// side says where some rows lie from the fit.
func (s *Study) side(rows points.Rows) string {
	isBelow := func(row int) bool { return s.Influence(row).Residual.V < 0 }
	switch {
	case !slices.ContainsFunc(rows, isBelow):
		return "above"
	case !slices.ContainsFunc(rows, func(row int) bool { return !isBelow(row) }):
		return "below"
	}
	return "off"
}

func (s *Study) outlierText(rows points.Rows) string {
	template := "{rows} lie far {side} the {line} through the others"
	if len(rows) == 1 {
		template = "{rows} lies far {side} the {line} through the others"
	}
	if s.IsHeld() {
		template += ", with the controls held fixed"
	} else if len(rows) == 1 && s.Influence(rows[0]).Studentized.Why == stats.OthersExact {
		template += ", which lie exactly on it"
	}
	return format.Sentence(s.fill(template, "{rows}", s.Name(rows...), "{side}", s.side(rows)))
}

// HiddenText describes a hidden group, by what its rows share or else by their names.
func (s *Study) HiddenText(g *study.HiddenGroup) format.Phrase {
	count := format.Count(len(g.Rows))
	which := "They are " + s.listed(g.Rows) + "."
	if at := g.Stretch; at != nil && s.Label(g.Rows[0]) == "" {
		which = fmt.Sprintf("They are %s, the only ones with %s from %s to %s.", rowList(g.Rows), s.X.Noun,
			s.X.Plain(at.Low), s.X.Plain(at.High))
	}
	if g.Shared != "" {
		which = fmt.Sprintf("In all %s, %s is %s.",
			count, s.noun(g.SharedIn), shortName(g.Shared))
	}
	lead := format.Phrase{Long: count + " rows change this result together, and hide one another. " + which,
		Short: format.Sentence(s.hiddenLead(g))}
	return lead.Plus(s.contrastText(g.Contrast, "them").Sentence())
}

func shortName(text string) string { return format.ShortName(text, 24) }

// listed gives the first few rows, with their labels.
func (s *Study) listed(rows points.Rows) string {
	var labels []string
	for _, row := range rows[:min(len(rows), maxListed)] {
		if label := shortName(s.Label(row)); label != "" && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	switch {
	case labels == nil:
		return rowList(rows)
	case len(rows) > maxListed:
		return format.List(labels, len(labels)+len(rows)-maxListed)
	}
	return rowList(rows) + " (" + format.And(labels) + ")"
}

var word = regexp.MustCompile(`\pL{3}`)

// ClusterName is a cluster's value, after the column's name unless it has a word of its own: "Ohio", "subject 308".
func (s *Study) ClusterName(g *dataset.Grouping, code int) string {
	name := shortName(g.Names[code])
	if word.MatchString(name) {
		return name
	}
	return s.noun(g.Column) + " " + name
}

// NameAmong is Name, but for rows that are one whole cluster: "Ohio (23 rows)". c may be nil.
func (s *Study) NameAmong(c *study.Clusters, rows points.Rows) string {
	if c != nil && len(rows) > 1 {
		if code := c.CodeOf(rows[0]); code >= 0 && slices.Equal(rows, s.RowsOf(c.Grouping, code)) {
			return s.ClusterName(c.Grouping, code) + " (" + format.Plural(len(rows), "row") + ")"
		}
	}
	return s.Name(rows...)
}

func (s *Study) clustersText(c *study.Clusters) string {
	template := "The {rows} are not independent: they come in {count} clusters, by {column}."
	if c.Stated {
		template = "The {rows} come in {count} clusters, by {column}."
	}
	return s.fill(template, "{rows}", format.Plural(s.Fit.N, "row"), "{count}", format.Count(c.Count),
		"{column}", s.noun(c.Column))
}
