package dialog

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Option is a line of a [Picker]. Without a search field, its tag is the key that picks it.
type Option struct {
	views.Choice
	// Pick runs after the picker closes; nil just closes it.
	Pick func()
	// Preview draws beside a wide list while the option is current.
	Preview func(box views.Rect) []views.Widget
	// Detail is written under the list while the option is current.
	Detail func() []doc.Block
	// Keywords is more terms that a search finds it by, with commas between them.
	Keywords string
	// SearchOnly keeps it out of the list until a search finds it.
	SearchOnly bool
}

// Options is the lines of a [Picker].
type Options []*Option

// Add appends a line, with a tag at its left and a note at its right.
func (all *Options) Add(tag, text, note string, pick func()) *Option {
	option := &Option{Choice: views.Choice{Tag: tag, Text: text, Note: note}, Pick: pick}
	*all = append(*all, option)
	return option
}

// Picker is a list to choose from.
type Picker struct {
	Title, Intro string
	Options
	Current int
	// Search, if set, lets typing narrow the list.
	Search *Field
	// Typed offers options made from the search text itself.
	Typed func(text string) Options
	// Wide gives the list the whole body, with previews beside it.
	Wide bool
	// FewestRows keeps room for options that typing adds.
	FewestRows int
	// These may be nil. Refresh is called before each page, and Arrange once the list is laid out.
	OnCancel, Refresh func()
	Arrange           func(*ui.Overlay, *views.List)
}

// Choose opens a picker that has no options yet.
func Choose(h *ui.Host, title, intro string) *Picker {
	p := &Picker{Title: title, Intro: intro}
	h.Show(p)
	return p
}

// Search is Choose with a field that narrows the list.
func Search(h *ui.Host, title, intro string) *Picker {
	p := Choose(h, title, intro)
	p.Search = NewField("Search", "")
	return p
}

// Confirm asks a question whose first answer, no, does nothing.
func Confirm(h *ui.Host, title, intro, no, yes string, then func()) *Picker {
	p := Choose(h, title, intro)
	p.Add("n", no, "", nil)
	p.Add("y", yes, "", then)
	return p
}

func (p *Picker) isSearching() bool { return p.Search != nil && p.Search.Text() != "" }

// shown is the options that match the search, the best matches first.
func (p *Picker) shown() Options {
	if !p.isSearching() {
		return slices.DeleteFunc(slices.Clone(p.Options), func(o *Option) bool { return o.SearchOnly })
	}
	text := p.Search.Text()
	plain := func(s string) string { return strings.ReplaceAll(strings.ToLower(s), "-", " ") }
	query := plain(text)
	var exact, keyed, termed, named, others Options
	for _, o := range p.Options {
		name, words, keywords := plain(o.Text), plain(" "+o.Tag+" "+o.Text+" "+o.Keywords), ", "+plain(o.Keywords)+","
		lacks := func(word string) bool { return !strings.Contains(words, " "+word) }
		switch {
		case name == query || o.Tag == text:
			exact = append(exact, o)
		case strings.Contains(keywords, ", "+query+","):
			keyed = append(keyed, o)
		case len(query) > 2 && strings.Contains(keywords, ", "+query):
			termed = append(termed, o)
		case strings.Contains(name, query):
			named = append(named, o)
		case !slices.ContainsFunc(strings.Fields(query), lacks):
			others = append(others, o)
		}
	}
	if p.Typed != nil {
		others = append(others, p.Typed(text)...)
	}
	return slices.Concat(exact, keyed, termed, named, others)
}

// Compose implements [ui.Dialog].
func (p *Picker) Compose(o *ui.Overlay) {
	if p.Refresh != nil {
		p.Refresh()
	}
	shown, current := p.shown(), &Option{}
	if p.Current = max(0, min(p.Current, len(shown)-1)); len(shown) > 0 {
		current = shown[p.Current]
	}
	list := p.layOut(o, shown)
	if current.Detail != nil {
		list.Below = current.Detail()
	}
	if p.Wide {
		widen(o, list, current)
	} else if p.Arrange != nil {
		p.Arrange(o, list)
	}

	choose := func(index int) {
		if index < 0 || index >= len(shown) {
			return
		}
		if o.Host.Close(); shown[index].Pick != nil {
			shown[index].Pick()
		}
	}
	o.AddList(list, func(index int) {
		if index != p.Current && (p.Wide || shown[index].Detail != nil) { // a first click shows, and a second chooses
			p.Current = index
		} else {
			choose(index)
		}
	})
	o.OnWheel(func(s ui.Step) { p.Current -= s.Y })
	o.Hint("↑↓", "move")
	o.On("enter", "choose", func() { choose(p.Current) })
	for keys, by := range map[string]int{"up shift-tab ctrl-p": -1, "down tab ctrl-n": 1, "pgup": -10, "pgdn": 10} {
		o.On(keys, "", func() { p.Current += by })
	}
	o.Other = func(key tea.KeyMsg) {
		switch name := key.String(); {
		case p.Search != nil:
			p.Search.Press(key)
			p.Current = 0
		case name == "k":
			p.Current--
		case name == "j":
			p.Current++
		default:
			choose(slices.IndexFunc(shown, func(option *Option) bool { return option.Tag == name }))
		}
	}
}

func (p *Picker) layOut(o *ui.Overlay, shown Options) *views.List {
	area, width := o.Area, 72
	list := &views.List{Title: p.Title, Current: p.Current}
	if p.Intro != "" {
		list.Above = append(list.Above, doc.Plain.Text(p.Intro))
	}
	if p.Search != nil {
		list.Above = append(list.Above, p.Search.View(true))
	}
	if area.W < width || p.Search != nil && area.W <= 84 { // a long list would leave only slivers beside it
		width = area.W
	}
	// The box is sized for every option, so that it holds still while they are narrowed.
	list.Box, list.Choices = area.Centred(width, area.H), make([]views.Choice, max(len(p.Options), p.FewestRows))
	for i, option := range p.Options {
		list.Choices[i].Section = option.Section
	}
	list.Box, list.Choices = area.Centred(width, list.Height(o.Theme)), nil
	for _, option := range shown {
		choice := option.Choice
		if choice.KeepsNote = option.SearchOnly; p.isSearching() { // which mixes the sections
			choice.Section = ""
		}
		list.Choices = append(list.Choices, choice)
	}
	return list
}

// widen gives the list the area's height, and adds what is drawn beside it.
func widen(o *ui.Overlay, list *views.List, current *Option) {
	if list.Box = o.Area; o.Area.W < 66 {
		return
	}
	var beside views.Rect
	list.Box, beside = o.Area.SplitX(max(30, o.Area.W/4))
	if current.Preview == nil {
		o.Add(&views.Panel{Box: beside})
	} else {
		o.Add(views.Blank(beside))
		o.Add(current.Preview(beside)...)
	}
}

// Cancelled implements [ui.Cancellable].
func (p *Picker) Cancelled() {
	if p.OnCancel != nil {
		p.OnCancel()
	}
}
