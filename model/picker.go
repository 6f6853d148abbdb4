package model

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"fulcrum/internal/format"
	"fulcrum/views"
)

// option is a line of a picker.
type option struct {
	views.Choice
	// pick runs after the picker closes; nil just closes it.
	pick func()
	// preview draws beside the list while the option is current.
	preview func(box views.Rect) []views.Widget
	// also is more words that a search finds it by.
	also string
}

// picker is a list to choose from.
type picker struct {
	m            *Model
	title, intro string
	options      []option
	current      int
	// search, if set, lets typing narrow the list.
	search *views.Field
	// typed offers options made from the search text itself.
	typed func(text string) []option
	// wide gives the list the whole body, with previews beside it.
	wide bool
	// fewestRows keeps room for options that typing adds.
	fewestRows int
	onCancel   func()
	list       *views.List
}

func searchField() *views.Field { return &views.Field{Label: "Type to search:", Focused: true} }

func (p *picker) shown() []option {
	if p.search == nil || len(p.search.Text) == 0 {
		return p.options
	}
	text := string(p.search.Text)
	query := strings.ToLower(text)
	var exact, named, others []option
	for _, o := range p.options {
		name := strings.ToLower(o.Text)
		lacks := func(word string) bool { return !strings.Contains(strings.ToLower(o.Tag+" "+o.Text+" "+o.also), word) }
		switch {
		case name == query || o.Tag == text:
			exact = append(exact, o)
		case strings.Contains(name, query):
			named = append(named, o)
		case !slices.ContainsFunc(strings.Fields(query), lacks):
			others = append(others, o)
		}
	}
	if p.typed != nil {
		others = append(others, p.typed(text)...)
	}
	return slices.Concat(exact, named, others)
}

func (p *picker) compose(area views.Rect) ([]views.Widget, []views.Hint) {
	shown := p.shown()
	p.current = max(0, min(p.current, len(shown)-1))
	p.list = &views.List{Box: area.Centred(min(72, area.W), area.H), Title: p.title, Current: p.current}
	if p.intro != "" {
		p.list.Above = append(p.list.Above, views.Text{Text: p.intro})
	}
	if p.search != nil {
		p.list.Above = append(p.list.Above, *p.search)
	}
	// The box is sized for every option, so that it holds still while they are narrowed.
	p.list.Choices = make([]views.Choice, max(len(p.options), p.fewestRows))
	p.list.Box = area.Centred(p.list.Box.W, p.list.Height(p.m.theme))
	p.list.Choices = nil
	for _, o := range shown {
		p.list.Choices = append(p.list.Choices, o.Choice)
	}
	widgets := []views.Widget{p.list}
	if p.wide {
		p.list.Box = area
		if area.W >= 66 {
			var beside views.Rect
			p.list.Box, beside = area.SplitX(max(30, area.W/4))
			widgets = append(widgets, &views.Panel{Box: beside})
			if len(shown) > 0 && shown[p.current].preview != nil {
				widgets = append(widgets[:1], views.Blank(beside))
				widgets = append(widgets, shown[p.current].preview(beside)...)
			}
		}
	}
	return widgets, []views.Hint{{Key: "enter", Label: "choose"}, {Key: "↑↓", Label: "move"}}
}

func (p *picker) press(key tea.KeyMsg) {
	moves := map[string]int{"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "ctrl+p": -1, "ctrl+n": 1, "pgup": -10, "pgdown": 10}
	if p.search == nil {
		moves["k"], moves["j"] = -1, 1
	}
	switch by, moving := moves[key.String()]; {
	case moving:
		p.current += by
	case key.Type == tea.KeyEnter:
		p.choose(p.current)
	case p.search != nil:
		typeInto(p.search, key)
		p.current = 0
	default:
		p.choose(slices.IndexFunc(p.options, func(o option) bool { return o.Tag == key.String() }))
	}
}

func (p *picker) choose(index int) {
	if shown := p.shown(); index >= 0 && index < len(shown) {
		if p.m.dialog = nil; shown[index].pick != nil {
			shown[index].pick()
		}
	}
}

func (p *picker) mouse(e tea.MouseEvent) {
	p.current -= wheel(e)
	if p.list == nil || !isClick(e) {
		return
	}
	// Where there is a preview, the first click shows it and the second chooses.
	if index, ok := p.list.ChoiceAt(p.m.theme, e.X, e.Y); ok && p.wide && index != p.current {
		p.current = index
	} else if ok {
		p.choose(index)
	}
}

func (p *picker) cancelled() {
	if p.onCancel != nil {
		p.onCancel()
	}
}

// showHelp lists every action that applies now, and runs the chosen one.
func (m *Model) showHelp() {
	p := &picker{m: m, title: "Actions on " + m.screen().title(), search: searchField()}
	// What the footer offers comes first, and then the editing that every screen shares.
	rank := func(a action) int {
		if slices.ContainsFunc(m.hinted, func(h hint) bool { return h.id == a.id }) {
			return 0
		} else if slices.Contains([]string{"drop", "undo", "redo", "reset", "delete", "pick-up", "type"}, a.id) {
			return 1
		}
		return 2
	}
	for _, a := range slices.SortedStableFunc(slices.Values(m.actions()), func(a, b action) int { return rank(a) - rank(b) }) {
		if !a.applies() || a.id == "help" || m.actionNamed(a.id).help != a.help {
			continue
		}
		o := option{Choice: views.Choice{Tag: a.keyName(), Text: a.help, Dim: a.unavailable() != ""}, also: a.id}
		o.pick = func() { m.perform(&a, step{}) }
		if a.steer != nil {
			o.pick = func() { m.say(format.Sentence("use the arrow keys or h j k l, with Shift for large steps")) }
		}
		p.options = append(p.options, o)
	}
	m.dialog = p
}
