package dialog

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/doc"
	"fulcrum/model/ui"
	"fulcrum/views"
)

// Option is a line of a [Picker].
type Option struct {
	Tag  string // in a column of its own; without a search field, the key that picks it
	Text string
	Note string // at the right
	Dim  bool
	// Pick runs after the picker closes; nil just closes it.
	Pick func()
	// Preview draws beside a wide list while the option is current.
	Preview func(box views.Rect) []views.Widget
	// Detail is written under the list while the option is current.
	Detail func() []doc.Block
	// Keywords is more terms that a search finds it by, with commas between them.
	Keywords string
	// Section heads a run of options, until a search mixes them.
	Section string
	// SearchOnly keeps it out of the list until a search finds it.
	SearchOnly bool
}

// Picker is a list to choose from.
type Picker struct {
	Title, Intro string
	Options      []Option
	Current      int
	// Search, if set, lets typing narrow the list.
	Search *Field
	// Typed offers options made from the search text itself.
	Typed func(text string) []Option
	// Wide gives the list the whole body, with previews beside it.
	Wide bool
	// FewestRows keeps room for options that typing adds.
	FewestRows int
	OnCancel   func()

	list *views.List
}

// Add appends options.
func (p *Picker) Add(options ...Option) { p.Options = append(p.Options, options...) }

// shown is the options that match the search, the best matches first.
func (p *Picker) shown() []Option {
	if p.Search == nil || p.Search.Text() == "" {
		return slices.DeleteFunc(slices.Clone(p.Options), func(o Option) bool { return o.SearchOnly })
	}
	text := p.Search.Text()
	plain := func(s string) string { return strings.ReplaceAll(strings.ToLower(s), "-", " ") }
	query := plain(text)
	var exact, keyed, termed, named, others []Option
	for _, o := range p.Options {
		o.Section = ""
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
func (p *Picker) Compose(h *ui.Host, area views.Rect) ([]views.Widget, []views.Hint) {
	shown := p.shown()
	p.Current = max(0, min(p.Current, len(shown)-1))
	width := min(72, area.W)
	if p.Search != nil && area.W <= 84 { // a long list would leave only slivers of the screen beside it
		width = area.W
	}
	p.list = &views.List{Box: area.Centred(width, area.H), Title: p.Title, Current: p.Current}
	if p.Intro != "" {
		p.list.Above = append(p.list.Above, doc.Text{Text: p.Intro})
	}
	if p.Search != nil {
		p.list.Above = append(p.list.Above, p.Search.View(true))
	}
	// The box is sized for every option, so that it holds still while they are narrowed.
	p.list.Choices = make([]views.Choice, max(len(p.Options), p.FewestRows))
	for i, o := range p.Options {
		p.list.Choices[i].Section = o.Section
	}
	p.list.Box = area.Centred(p.list.Box.W, p.list.Height(h.Theme))
	p.list.Choices = nil
	for _, o := range shown {
		p.list.Choices = append(p.list.Choices, views.Choice{
			Tag: o.Tag, Text: o.Text, Note: o.Note, Dim: o.Dim, Section: o.Section, KeepsNote: o.SearchOnly,
		})
	}
	if len(shown) > 0 && shown[p.Current].Detail != nil {
		p.list.Below = shown[p.Current].Detail()
	}
	widgets := []views.Widget{p.list}
	if p.Wide {
		widgets = append(widgets, p.widen(area, shown)...)
	}
	return widgets, []views.Hint{{Key: "↑↓", Label: "move"}, {Key: "enter", Label: "choose"}}
}

// widen gives the list the area's height, and returns what is drawn beside it.
func (p *Picker) widen(area views.Rect, shown []Option) []views.Widget {
	if area.W < 66 {
		p.list.Box = area
		return nil
	}
	var beside views.Rect
	p.list.Box, beside = area.SplitX(max(30, area.W/4))
	if len(shown) == 0 || shown[p.Current].Preview == nil {
		return []views.Widget{&views.Panel{Box: beside}}
	}
	return append([]views.Widget{views.Blank(beside)}, shown[p.Current].Preview(beside)...)
}

// Press implements [ui.Dialog].
func (p *Picker) Press(h *ui.Host, key tea.KeyMsg) {
	moves := map[string]int{"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "ctrl+p": -1,
		"ctrl+n": 1, "pgup": -10, "pgdown": 10}
	if p.Search == nil {
		moves["k"], moves["j"] = -1, 1
	}
	by, moving := moves[key.String()]
	switch {
	case moving:
		p.Current += by
	case key.Type == tea.KeyEnter:
		p.choose(h, p.Current)
	case p.Search != nil:
		p.Search.Press(key)
		p.Current = 0
	default:
		p.choose(h, slices.IndexFunc(p.Options, func(o Option) bool { return o.Tag == key.String() }))
	}
}

func (p *Picker) choose(h *ui.Host, index int) {
	shown := p.shown()
	if index < 0 || index >= len(shown) {
		return
	}
	h.Dialog = nil
	if shown[index].Pick != nil {
		shown[index].Pick()
	}
}

// Mouse implements [ui.Dialog].
func (p *Picker) Mouse(h *ui.Host, e tea.MouseEvent) {
	p.Current -= ui.Wheel(e)
	if p.list == nil || !ui.IsClick(e) {
		return
	}
	index, ok := p.list.ChoiceAt(h.Theme, e.X, e.Y)
	switch {
	case !ok || index >= len(p.shown()):
	case index != p.Current && (p.Wide || p.shown()[index].Detail != nil): // a first click shows, and a second chooses
		p.Current = index
	default:
		p.choose(h, index)
	}
}

// Cancelled implements [ui.Cancellable].
func (p *Picker) Cancelled() {
	if p.OnCancel != nil {
		p.OnCancel()
	}
}
