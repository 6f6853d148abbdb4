package format

import (
	"fmt"
	"slices"
	"strings"
)

// Phrase is words in full, and in a short form for where those do not fit. The two may be the same.
type Phrase struct{ Long, Short string }

// Phrasef is [fmt.Sprintf] for both forms. An argument that is a Phrase gives each its own.
func Phrasef(template string, args ...any) Phrase { return Phrase{template, template}.Fill(args...) }

// Fill takes the two forms as templates for the same arguments.
func (p Phrase) Fill(args ...any) Phrase {
	long, short := slices.Clone(args), slices.Clone(args)
	for i, arg := range args {
		if inner, ok := arg.(Phrase); ok {
			long[i], short[i] = inner.Long, inner.Short
		}
	}
	return Phrase{fmt.Sprintf(p.Long, long...), fmt.Sprintf(p.Short, short...)}
}

// Words is a phrase with one form.
func Words(text string) Phrase { return Phrase{text, text} }

// Sentence is [Sentence] for both forms.
func (p Phrase) Sentence() Phrase { return Phrase{Sentence(p.Long), Sentence(p.Short)} }

// Then adds the sentences that are not empty.
func (p Phrase) Then(sentences ...string) Phrase {
	for _, sentence := range sentences {
		p = p.Plus(Words(sentence))
	}
	return p
}

// Plus follows each form with that of another phrase, unless that is empty.
func (p Phrase) Plus(next Phrase) Phrase {
	return Phrase{strings.TrimSpace(p.Long + " " + next.Long), strings.TrimSpace(p.Short + " " + next.Short)}
}
