package report

import (
	"fulcrum/internal/doc"
	"fulcrum/stats"
)

// object gathers JSON members. An undefined number is null, with its reason under the same key in "undefined".
type object struct {
	members, undefined doc.Object
	why                func(stats.Reason) string
}

func (o *object) set(key string, value any) { o.members = append(o.members, doc.Member{key, value}) }

func (o *object) setUndefined(key, why string) {
	o.set(key, nil)
	o.undefined = append(o.undefined, doc.Member{key, why})
}

func (o *object) number(key string, v stats.Value) {
	if v.OK() {
		o.set(key, v.V)
	} else {
		o.setUndefined(key, o.why(v.Why))
	}
}

func (o *object) interval(key string, i stats.Interval) {
	if i.OK() {
		o.set(key, [2]float64{i.Low, i.High})
	} else {
		o.setUndefined(key, o.why(i.Why))
	}
}

// closed adds the reasons, if there are any or always is set.
func (o *object) closed(always bool) doc.Object {
	if always || len(o.undefined) > 0 {
		o.set("undefined", o.undefined)
	}
	return o.members
}
