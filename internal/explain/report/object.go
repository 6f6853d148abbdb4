package report

import (
	"iter"
	"slices"

	"fulcrum/internal/data/points"
	"fulcrum/internal/doc"
	"fulcrum/stats"
)

// undefined is the value of a member that has no figure, for this reason.
type undefined string

// when is a member's value, or else nil.
func when(isPresent bool, value any) any {
	if !isPresent {
		return nil
	}
	return value
}

// present joins some members, but for those that are nil.
func present(parts ...doc.Object) doc.Object {
	return slices.DeleteFunc(slices.Concat(parts...), func(m doc.Member) bool { return m.Value == nil })
}

// resolve gives a stats.Value or Interval that arose in a fit as its numbers, or as undefined.
func (r *Report) resolve(fit *stats.Fit, value any) any {
	var why stats.Reason
	switch v := value.(type) {
	case stats.Value:
		value, why = v.V, v.Why
	case stats.Interval:
		value, why = [2]float64{v.Low, v.High}, v.Why
	}
	if why != "" {
		return undefined(r.study.Why(why, fit))
	}
	return value
}

// object is the members that are present, about a fit. An undefined one is null, with its reason under the same key in
// "undefined".
func (r *Report) object(fit *stats.Fit, parts ...doc.Object) doc.Object {
	var reasons doc.Object
	o := present(parts...)
	for i, m := range o {
		o[i].Value = r.resolve(fit, m.Value)
		if why, is := o[i].Value.(undefined); is {
			o[i].Value, reasons = nil, append(reasons, doc.Member{m.Key, why})
		}
	}
	if reasons == nil {
		return o
	}
	return append(o, doc.Member{"undefined", reasons})
}

// withReasons gives an object "undefined" even if that is empty.
func withReasons(o doc.Object) doc.Object {
	if o[len(o)-1].Key == "undefined" {
		return o
	}
	return append(o, doc.Member{"undefined", doc.Object{}})
}

// each leaves out the items that convert to nil.
func each[T any](items iter.Seq[T], convert func(T) doc.Object) iter.Seq[doc.Object] {
	return func(yield func(doc.Object) bool) {
		for item := range items {
			if o := convert(item); o != nil && !yield(o) {
				return
			}
		}
	}
}

func list[T any](items []T, convert func(T) doc.Object) iter.Seq[doc.Object] {
	return each(slices.Values(items), convert)
}

func numbered(rows points.Rows) []int {
	numbers := make([]int, len(rows))
	for i, row := range rows {
		numbers[i] = row + 1
	}
	return numbers
}
