package class

import (
	"fmt"
	"slices"
	"weak"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/guest"
	"fulcrum/internal/format"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
	"fulcrum/views"
)

// sharing is what the teacher has decided about one table. A column reaches guests only once the teacher has
// agreed to it, however it came into use.
type sharing struct {
	shown  bool              // to followers
	extra  []int             // the columns that are shared though not in use
	agreed map[columnID]bool // the columns that are shared while in use
	// wasOffered says that the teacher has been asked to show the table, and asked is the private columns that
	// were in use at the last question.
	wasOffered bool
	asked      []columnID
	// offeredClusters is the columns of clusters that the teacher has been asked to share.
	offeredClusters []int
}

// columnID tells a computed column from any that had its place before.
type columnID struct {
	index       int
	definitions string // its own, and those that it could draw on
}

func idsOf(data dataset.Snapshot, columns []int) (ids []columnID) {
	for _, column := range columns {
		computed := max(0, column+1-len(data.Source.Table.Columns))
		ids = append(ids, columnID{column, fmt.Sprintf("%q", data.Analysis.Definitions()[:computed])})
	}
	return ids
}

// private lists the columns in use that guests may not have. They may have one that is computed from shared ones.
func (s *sharing) private(data dataset.Snapshot) []int {
	isPrivate := func(column int) bool {
		return !slices.Contains(s.extra, column) && !s.agreed[idsOf(data, []int{column})[0]]
	}
	return slices.DeleteFunc(guest.Columns(data, nil), func(column int) bool {
		return !isPrivate(column) || !slices.ContainsFunc(data.Inputs(column), isPrivate)
	})
}

func (s *sharing) agree(data dataset.Snapshot, columns []int) {
	for _, id := range idsOf(data, columns) {
		s.agreed[id] = true
	}
}

// show shares the data, with the columns that are now in use.
func (s *sharing) show(data dataset.Snapshot) {
	s.shown, s.wasOffered = true, true
	s.agree(data, guest.Columns(data, nil))
}

// allows reports whether guests may have the data as they are now analysed.
func (s *sharing) allows(data dataset.Snapshot) bool { return s.shown && len(s.private(data)) == 0 }

// stepHistory is the analyses with private columns that a lesson's step has shown, of which its card may still speak.
type stepHistory struct {
	bench   *workbench.Workbench // each step has its own
	private map[dataset.Analysis]dataset.Snapshot
}

func (h *stepHistory) note(bench *workbench.Workbench, data dataset.Snapshot) {
	if h.bench != bench {
		*h = stepHistory{bench, map[dataset.Analysis]dataset.Snapshot{}}
	}
	h.private[data.Analysis] = data
}

// sharedCard is the lesson's card for followers of the teacher's own data; nil if it could speak of a private column.
func (m *Member) sharedCard() *views.LessonCard {
	for _, data := range m.history.private {
		if m.history.bench == m.screens.Bench() && !m.decisions.about(data.Source).allows(data) {
			return nil
		}
	}
	return m.tutor.UnlabelledCard()
}

// decisions is the teacher's sharing of each table. It keeps no table in memory.
type decisions map[weak.Pointer[dataset.Source]]*sharing

func (d decisions) about(source *dataset.Source) *sharing {
	key := weak.Make(source)
	if d[key] == nil {
		d[key] = &sharing{agreed: map[columnID]bool{}}
	}
	return d[key]
}

// sharing gives what the teacher has decided about the data on their screen.
func (m *Member) sharing() *sharing {
	if m.decisions == nil {
		m.decisions = decisions{}
		first := m.state.Opening
		s := m.decisions.about(first.Data.Source)
		s.extra = first.Extra
		if !first.Withheld {
			s.show(first.Data)
		}
	}
	return m.decisions.about(m.screens.Bench().Data.Source())
}

// showsPublicData reports whether the data on show are a sample or a lesson's example, which every guest can open.
func (m *Member) showsPublicData() bool {
	return m.screens.Bench().Data.Source().Kind == dataset.FromSample || m.tutor.ShowsExample()
}

// choosesSharing reports whether this is a teacher, whose screen shows data of their own.
func (m *Member) choosesSharing() bool { return m.state.Teacher && !m.showsPublicData() && !m.onPlot() }

// AskBeforeSharing asks the teacher about data that they have just opened, and about a private column that has
// come into use. Followers see neither meanwhile.
func (m *Member) AskBeforeSharing() {
	if !m.choosesSharing() {
		return
	}
	data, s := m.screens.Bench().Data.Settled(), m.sharing()
	private := s.private(data)
	if len(private) > 0 && m.tutor.InLesson() {
		m.history.note(m.screens.Bench(), data)
	}
	if m.host.Dialog == nil && s.allows(data) && m.sharedClusters() == privateColumn {
		m.offerClusters(s, data)
	}
	edits, _ := m.screens.Bench().Data.History()
	switch ids := idsOf(data, private); {
	case !s.shown && s.wasOffered, s.shown && slices.Equal(ids, s.asked):
	case s.shown && len(private) == 0:
		s.asked = nil
	case !s.shown && data.Source.Kind == dataset.Drawn && len(edits) == 0: // an empty chart has nothing to give away
		s.show(data)
	case m.host.Dialog == nil: // or else the question waits for its turn
		s.wasOffered, s.asked = true, ids
		m.askToShare(s, data, private)
	}
}

func (m *Member) askToShare(s *sharing, data dataset.Snapshot, private []int) {
	notice := m.host.Notice
	keep := func() { m.host.Notice = notice } // what was said of the data is still to be read
	share := func() {
		keep()
		s.show(data)
		m.publishSharing(s, data)
	}
	p := dialog.Choose(m.host, "Show these data to the class?",
		fmt.Sprintf("Students who follow you would see %s, and could copy %s.", data.Source.Name,
			SharedText(data, s.extra)))
	p.Add("n", "No, keep them to myself", "", keep)
	p.Add("y", "Yes, show them", "", share)
	p.Add("c", "Choose the columns first", "", func() { m.showSharing(0) })
	p.OnCancel = keep
	if s.shown {
		p.Title = "Share " + namesOf(data, private) + " with the class?"
		p.Intro = "Students who follow you would get the values, and could keep a copy. " +
			"If you say no, they do not see your screen while it uses them."
	}
}

// publishSharing gives newcomers what the teacher has decided, if that is about the data that the class began with.
func (m *Member) publishSharing(s *sharing, data dataset.Snapshot) {
	opening := m.state.Opening
	if data.Source != opening.Data.Source {
		return
	}
	if !s.allows(opening.Data) && s.allows(data) { // the class began with columns that are now private
		opening.Data, opening.Deleted = data, nil
	}
	opening.Withheld, opening.Extra = !s.allows(opening.Data), s.extra
	if !opening.Withheld || !m.state.Opening.Withheld { // a resumed class keeps what it had
		m.room.SetOpening(opening)
	}
}

func namesOf(data dataset.Snapshot, columns []int) string {
	const maxNamed = 12
	var names []string
	for _, column := range columns[:min(len(columns), maxNamed)] {
		names = append(names, format.Name(data.Column(column).Name))
	}
	return format.List(names, len(columns))
}

// SharedText says which columns guests get: "2 of 5 columns: hours and score".
func SharedText(data dataset.Snapshot, extra []int) string {
	columns, all := guest.Columns(data, extra), len(data.Table.Columns)
	count := fmt.Sprintf("%d of %d columns", len(columns), all)
	if len(columns) == all {
		count = "every column"
	}
	if data.Filter() != "" && data.Source.Kind != dataset.FromSample {
		count = "the filtered rows of " + count
	}
	return count + ": " + namesOf(data, columns)
}

// sharingBanner is the teacher's line on what is shared of their own data.
func (m *Member) sharingBanner() []string {
	text := "Not shown to students"
	if s, data := m.sharing(), m.screens.Bench().Data.Settled(); s.allows(data) {
		text = "Students get " + SharedText(data, s.extra)
	} else if s.shown {
		text += " while " + namesOf(data, s.private(data)[:1]) + " is in use"
	}
	return []string{text, m.host.KeyFor(ui.ActHelp) + " share"}
}

func (m *Member) whyNoSharing() string {
	if m.choosesSharing() {
		return ""
	}
	return "samples, the lessons' examples and the class plot are shared whole"
}

// showSharing lists the choices, with one of them current. Each takes effect at once.
func (m *Member) showSharing(current int) {
	data, s := m.screens.Bench().Data.Settled(), m.sharing()
	p := dialog.Search(m.host, "Sharing "+data.Source.Name, m.sharingBanner()[0]+".")
	p.Current = current
	add := func(text, note string, change func()) {
		at := len(p.Options)
		p.Add("", text, note, func() {
			change()
			m.publishSharing(s, data)
			m.showSharing(at)
		})
	}
	p.Add("", "Done", "", nil)
	if s.shown {
		add("Stop showing these data", "", func() { s.shown = false })
	} else {
		add("Show these data", "", func() { s.show(data) })
	}
	inUse, private := guest.Columns(data, nil), s.private(data)
	add("Share all columns", "", func() { s.extra = guest.EveryColumn(data.Source) })
	add("Share only the columns in use", "", func() {
		s.extra = nil
		clear(s.agreed)
		s.agree(data, inUse)
	})
	for i, column := range data.Table.Columns {
		name := format.Name(column.Name)
		switch {
		case slices.Contains(private, i):
			add(name, "private: in use", func() { s.agree(data, []int{i}) })
		case slices.Contains(inUse, i):
			add(name, "shared: in use", func() {})
		case data.IsComputed(i):
		case slices.Contains(s.extra, i):
			add(name, "shared", func() {
				s.extra = slices.DeleteFunc(slices.Clone(s.extra), func(other int) bool { return other == i })
				delete(s.agreed, idsOf(data, []int{i})[0])
			})
		default:
			add(name, "private", func() { s.extra = append(slices.Clip(s.extra), i) })
		}
	}
}
