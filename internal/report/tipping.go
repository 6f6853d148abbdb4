package report

import (
	"fulcrum/internal/sim/tipping"
	"fulcrum/internal/study"
)

func (r *Report) tippingSentences() []string {
	found := r.options.Tipping
	return []string{found.Paths[tipping.Sign].Text(), found.Paths[tipping.Significance].Text()}
}

func (r *Report) tippingSection(p page) {
	r.unadjustedHeading(p, "The tipping point")
	p.list(r.tippingSentences())
	p.paragraph(study.Join(tipping.MethodCaution(r.inference), tipping.Caveat))
}

func (r *Report) tippingObject() *object {
	o := r.newObject(&r.study.Fit)
	for goal, key := range []string{"sign", "significance"} {
		path := r.options.Tipping.Paths[goal]
		if !path.Found() {
			o.setUndefined(key, path.Why)
			continue
		}
		set := r.newObject(&path.Without)
		set.set("rows", numbered(path.Rows))
		set.number("slope", path.Without.Slope)
		set.number("p", path.P(&path.Without))
		set.number("r_squared", path.Without.RSquared)
		if path.Rest != nil {
			inference := r.newObject(&path.Without)
			inference.set("method", path.Rest.Method)
			inference.number("slope_p", path.Rest.Slope.P)
			set.set("inference", inference.closed(false))
			set.set("conclusion_stands", path.ConclusionStands())
		}
		if path.Usual == 0 {
			set.setUndefined("usual", "clean data of this size and strength need over half the rows")
		} else {
			set.set("usual", path.Usual)
		}
		o.set(key, set.closed(false))
	}
	return o.closed(false)
}
