package class

import (
	"reflect"
	"slices"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/guest"
	"fulcrum/internal/explain"
	"fulcrum/model/screen"
	"fulcrum/model/workbench"
	"fulcrum/stats"
	"fulcrum/views"
)

// Scene is the teacher's screen, apart from the terminal's size and look. It holds
// only what is shared. It never changes, so any number of followers can show it.
type Scene struct {
	// withheld says why there is nothing to show; then the rest is zero.
	withheld string

	data      *dataset.Dataset // only to be cloned
	state     screen.State
	card      *views.LessonCard
	narration workbench.Narration
	// rewritten says that points were added, moved or deleted, which the axes and the cursor may still betray.
	rewritten bool
	isPlot    bool
	// isPartial says that data may lack columns. clusters is then the teacher's: see [Member.sharedClusters].
	isPartial bool
	clusters  int
}

// guestView is the teacher's data as followers get them, kept from scene to scene.
type guestView struct {
	// What data was made from.
	of       *dataset.Dataset
	revision int
	columns  []int
	rewrites []dataset.Edit
	formulas [2]string

	data *dataset.Dataset
	// pastFit is the workbench's Before when the table was last made, which may be of values that it lacks.
	pastFit *stats.Fit
}

// update makes a new table if the columns or the values have changed, and new marks if anything has.
func (v *guestView) update(bench *workbench.Workbench, columns []int) {
	formulas := [2]string{bench.Data.Analysis().Where, bench.Data.Analysis().Computed}
	sameTable := v.of == bench.Data && v.formulas == formulas && slices.Equal(v.columns, columns)
	if sameTable && v.revision == bench.Data.Revision() {
		return
	}
	settled := bench.Data.Settled()
	rewrites := settled.Rewrites()
	var source *dataset.Source
	if sameTable && reflect.DeepEqual(v.rewrites, rewrites) {
		source = v.data.Source()
	} else {
		source, v.pastFit = guest.ViewSource(settled, columns), bench.Before
	}
	v.of, v.revision, v.columns, v.rewrites = bench.Data, bench.Data.Revision(), columns, rewrites
	v.formulas, v.data = formulas, guest.View(settled, source, columns)
}

// Publish gives the teacher's scene to those who follow it, and tells the room what is hidden or deleted.
func (m *Member) Publish() {
	if !m.state.Teacher {
		return
	}
	m.publishHidden()
	m.publishDeletions()
	if m.state.Followers == 0 {
		m.view = guestView{} // it would miss the edits made meanwhile
		return
	}
	scene, bench := m.scene(), m.screens.Bench()
	key := sceneKey{bench.Study, bench.Data.Revision(), m.view.data, *scene}
	key.scene.data = nil
	if m.state.Scene == nil || !key.equal(m.published) {
		// A vote or an answer wakes the teacher, and changes nothing for followers.
		m.published = key
		m.room.Show(scene)
	}
}

// sceneKey is all that a scene is made from.
type sceneKey struct {
	study    *explain.Study
	revision int
	view     *dataset.Dataset
	scene    Scene // without its data
}

func (k sceneKey) equal(other sceneKey) bool {
	return k.study == other.study && k.revision == other.revision && k.view == other.view &&
		reflect.DeepEqual(k.scene, other.scene)
}

func (m *Member) scene() *Scene {
	bench := m.screens.Bench()
	if m.choosesSharing() && !m.sharing().allows(bench.Data.Settled()) {
		return &Scene{withheld: "The teacher is working on data that are not shared."}
	}
	if bench.Data.Source().Table.Rows > MaxRows {
		return &Scene{withheld: "The teacher's data are too large to show here."}
	}
	if what := m.hiddenButOnShow(); what != "" {
		return &Scene{withheld: "The teacher is hiding " + what + ", and is on a screen that would give that away."}
	}
	scene := &Scene{state: m.screens.Current.State(), narration: bench.Narration, isPlot: m.onPlot()}
	if m.showsPublicData() {
		scene.data, scene.card = bench.Data.Clone(), m.tutor.Card()
		return scene
	}
	columns := guest.Columns(bench.Data.Settled(), m.sharing().extra)
	m.view.update(bench, columns)
	scene.data, scene.card, scene.rewritten = m.view.data.Clone(), m.sharedCard(), m.view.rewrites != nil
	scene.isPartial, scene.clusters = true, m.sharedClusters()
	if trial, trying := bench.Data.Trial(); trying {
		_ = scene.data.Try(guest.EditIn(trial, columns)) // it was accepted of the same values
	}
	if bench.Before == m.view.pastFit {
		scene.state.Settings.Before = nil
	}
	return scene
}

// publishDeletions keeps from newcomers the rows that the teacher has deleted during the class.
func (m *Member) publishDeletions() {
	opening, now := m.state.Opening, m.screens.Bench().Data.Settled()
	if opening.Withheld || now.Source != opening.Data.Source || now.Set == m.deletionsOf ||
		m.showsPublicData() || m.tutor.InLesson() {
		return
	}
	m.deletionsOf = now.Set
	if deleted := now.DeletedRows().Below(opening.Data.Set.Len()); !slices.Equal(deleted, opening.Deleted) {
		opening.Deleted = deleted
		m.room.SetOpening(opening)
	}
}
