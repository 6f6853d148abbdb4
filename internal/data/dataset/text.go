package dataset

import (
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"fulcrum/internal/data/table"
	"fulcrum/stats"
)

// This file is an analysis as text, which is how flags, lessons' commands and saved files hold it.

// fields yields each setting with its key.
func (s *Settings) fields(yield func(string, reflect.Value) bool) {
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); !yield(key, value) {
			return
		}
	}
}

// Texts gives each setting that is on, by its key.
func (s Settings) Texts() url.Values {
	texts := url.Values{}
	for key, value := range s.fields {
		if !value.IsZero() {
			texts.Set(key, fmt.Sprint(value))
		}
	}
	return texts
}

// Set reads the setting with a key, if there is one. "" turns it off. [Analysis.Check] judges the result.
func (s *Settings) Set(key, text string) {
	for name, value := range s.fields {
		switch {
		case name != key:
		case value.Kind() == reflect.String:
			value.SetString(strings.TrimSpace(text))
		case value.Kind() == reflect.Bool:
			value.SetBool(text == "true")
		}
	}
	if key == "degree" {
		degree, _ := strconv.ParseUint(text, 10, 8)
		s.SetShape(uint8(degree), false)
	} else if key == "origin" && s.Origin && !(stats.Model{Degree: s.Degree, Origin: true}).Valid() {
		s.SetShape(1, true) // it replaces a curve that cannot be held there
	}
}

// setAll takes the keys in order, so that origin follows degree.
func (s *Settings) setAll(texts url.Values) {
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		s.Set(key, texts.Get(key))
	}
}

// Set asks for a role's column or a setting, by the name of its flag. Only control and solve take several values.
// With none but "", it turns off what a saved file or earlier work has.
func (r *Request) Set(flag string, values ...string) error {
	values = slices.DeleteFunc(slices.Clone(values), isBlank)
	key, text := strings.ReplaceAll(flag, "-", "_"), strings.Join(values, SolveSeparator)
	if flag == RoleCluster.Name {
		r.NoClusters, r.stated = strings.EqualFold(strings.TrimSpace(text), "none"), append(r.stated, "no_clusters")
		if r.NoClusters {
			text = ""
		}
	}
	switch role, isRole := RoleNamed(flag); {
	case role.IsControl():
		return r.Columns.SetControls(values, NoColumn)
	case role.Optional && text == "":
		*r.Columns.Of(role) = NoColumn
	case isRole:
		*r.Columns.Of(role) = text
	default:
		r.Settings.Set(key, text)
		r.stated = append(r.stated, key)
	}
	return nil
}

// Named gives the analysis as a saved file holds it: its [Settings.Texts], and each role with its column's name.
func (a Analysis) Named(names []string) url.Values {
	texts := a.Texts()
	for _, role := range Roles {
		if column := *a.Of(role); column != table.None {
			texts.Set(role.Name, names[column])
		}
	}
	return texts
}

// savedAnalysis is the inverse of [Analysis.Named]. ok is false unless the table still has its x and y.
func savedAnalysis(t *table.Table) (a Analysis, ok bool) {
	a.setAll(t.Saved.Analysis)
	names := t.Names()
	// Version 0.2.0 saved drawn points under the axes' names, but called them x and y in the heading.
	if drawn := []string{"x", "y"}; len(names) == 2 && slices.Contains(drawn, t.Saved.Analysis.Get("x")) &&
		slices.Contains(drawn, t.Saved.Analysis.Get("y")) && names[0] != "y" && names[1] != "x" {
		names = drawn
	}
	for _, d := range a.Definitions() {
		names = append(names, d.Name)
	}
	for _, role := range Roles {
		*a.Of(role) = table.MatchName(names, t.Saved.Analysis.Get(role.Name))
	}
	return a.With(RoleCluster, a.Cluster), a.X != table.None && a.Y != table.None
}
