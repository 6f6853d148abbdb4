package report

import (
	"fulcrum/internal/analysis/tipping"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain/tippingtext"
)

func (r *Report) tippingSection(p doc.Page) {
	p.Add(doc.Heading("The tipping point"))
	addText(p, r.checked.study.ControlsText())
	paths := r.options.Tipping.Paths
	p.Add(doc.List{tippingtext.Text(paths[tipping.Sign]), tippingtext.Text(paths[tipping.Significance])})
	addText(p, tippingtext.MethodCaution(r.options.Tipping), tippingtext.Caveat)
}

func (r *Report) tippingObject() doc.Object {
	o := r.newObject(&r.study.Fit)
	if r.checked.study.IsHeld() {
		o.set("adjusted", true)
	}
	for goal, key := range []string{"sign", "significance"} {
		path := r.options.Tipping.Paths[goal]
		if !path.Found() {
			o.setUndefined(key, tippingtext.Why(path))
			continue
		}
		set := r.newObject(&path.Without.Fit)
		set.set("rows", numbered(path.Rows))
		set.number("slope", path.Without.Fit.Slope)
		set.number("p", path.Without.P)
		set.number("r_squared", path.Without.RSquared)
		if path.Rest != nil {
			inference := r.newObject(&path.Without.Fit)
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
