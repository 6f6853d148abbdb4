package lesson

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strings"

	"fulcrum/internal/data/formula"
	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Fact is a figure or a phrase that a lesson can use.
type Fact struct {
	Value float64 `cbor:"value"` // NaN if it is undefined or only words; 1 and 0 for true and false
	Text  string  `cbor:"text"`  // as it is shown
}

// Figure is the fact for a value in some form.
func Figure(v stats.Value, form func(float64) string) Fact { return Fact{v.V, format.Value(v, form)} }

// Shown is Figure for a plain number.
func Shown(v float64, form func(float64) string) Fact { return Figure(stats.Defined(v), form) }

// Number is the fact for a number in the usual form.
func Number(v float64) Fact { return Shown(v, format.Number) }

// Count is the fact for a whole number.
func Count(n int) Fact { return Fact{float64(n), format.Count(n)} }

// Words is the fact for a phrase.
func Words(text string) Fact { return Fact{math.NaN(), text} }

// Truth is the fact for a condition.
func Truth(holds bool) Fact {
	if holds {
		return Fact{1, "yes"}
	}
	return Fact{0, "no"}
}

// World is the live explorer, as a lesson sees it.
type World interface {
	// Fact is a figure now, or as it was at the start of the step.
	Fact(name string, atStart bool) (Fact, error)
	// Key is an action's key, and Did how often it has been used in this step.
	Key(action string) (string, error)
	Did(action string) (int, error)
}

// Met reports whether every expression of the step's goal is true.
func (s *Step) Met(world World) (bool, error) {
	met := true
	for _, expression := range s.Goal {
		fact, err := Evaluate(expression, world)
		if err != nil {
			return false, err
		}
		met = met && isTrue(fact.Value)
	}
	return met, nil
}

func isTrue(v float64) bool { return v > 0 || v < 0 }

var placeholder = regexp.MustCompile(`\{\{|\}\}|\{[^{}]*\}`)

// Fill puts the text on one line, and replaces each {expression} with its value
// and each {key ACTION} with that action's key. {{ and }} are plain braces.
func Fill(text string, world World) (string, error) {
	var failure error
	filled := replaceBlanks(strings.Join(strings.Fields(text), " "), func(inside string) string {
		var fact Fact
		var err error
		if action, isKey := strings.CutPrefix(inside, "key "); isKey {
			fact.Text, err = world.Key(strings.TrimSpace(action))
		} else {
			fact, err = Evaluate(inside, world)
		}
		failure = cmp.Or(failure, err)
		return fact.Text
	})
	return filled, failure
}

func replaceBlanks(text string, with func(inside string) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		if match == "{{" || match == "}}" {
			return match[:1]
		}
		return with(match[1 : len(match)-1])
	})
}

var errForm = errors.New(`use figures, numbers, + - * /, comparisons, && || !, abs(…), percent(…) and did("ACTION")`)

// Evaluate works out a formula whose names are facts.
func Evaluate(expression string, world World) (Fact, error) {
	result, err := formula.Evaluate(expression,
		func(name string, arguments ...formula.Constant) (formula.Constant, error) {
			fact, err := lookUp(world, name, arguments)
			return formula.Constant(fact), err
		})
	switch {
	case err != nil:
		return Fact{}, err
	case result.Kind == formula.Text:
		return Fact{}, errForm
	case result.AsGiven:
		return Fact(result.Constant), nil
	case result.Kind == formula.Truth:
		return Truth(isTrue(result.Value)), nil
	}
	return Number(result.Value), nil
}

func lookUp(world World, name string, arguments []formula.Constant) (Fact, error) {
	switch {
	case len(arguments) == 0:
		return world.Fact(strings.CutPrefix(name, "start."))
	case len(arguments) == 1 && name == "did":
		count, err := world.Did(arguments[0].Text)
		return Number(float64(count)), err
	case len(arguments) == 1 && name == "percent":
		return Shown(arguments[0].Value, format.Percent), nil
	}
	return Fact{}, errForm
}
