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
	paths := r.options.Tipping.Paths
	return r.object(&r.study.Fit, doc.Object{{"adjusted", when(r.checked.study.IsHeld(), true)},
		{"sign", r.pathValue(paths[tipping.Sign])}, {"significance", r.pathValue(paths[tipping.Significance])}})
}

func (r *Report) pathValue(path *tipping.Path) any {
	if !path.Found() {
		return undefined(tippingtext.Why(path))
	}
	without := &path.Without
	var inference, usual any = nil, path.Usual
	if rest := path.Rest; rest != nil {
		inference = r.object(&without.Fit, doc.Object{{"method", rest.Method}, {"slope_p", rest.Slope.P}})
	}
	if path.Usual == 0 {
		usual = undefined("clean data of this size and strength need over half the rows")
	}
	return r.object(&without.Fit, doc.Object{
		{"rows", numbered(path.Rows)}, {"slope", without.Fit.Slope}, {"p", without.P}, {"r_squared", without.RSquared},
		{"inference", inference}, {"conclusion_stands", when(path.Rest != nil, path.ConclusionStands())},
		{"usual", usual},
	})
}
