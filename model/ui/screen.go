package ui

import (
	"context"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/report"
	"fulcrum/internal/lesson"
	"fulcrum/views"
)

// ScreenID names a screen, and the action that goes to it. Lessons and stored classes use it.
type ScreenID = ActionID

// The screens that other packages lead to.
const (
	Explore  ScreenID = "explore"
	Retest   ScreenID = "mean"
	Diagnose ScreenID = "diagnose"
	Compare  ScreenID = "compare"
	Lessons  ScreenID = "lessons"
)

// Screen is one tab. It owns its cursor and toggles; what screens share is on the workbench.
type Screen interface {
	Title() string
	// Actions is called once.
	Actions(Menu)
	// Compose lays the screen out, and says what the mouse does there.
	// It runs after every message, so it leaves slow work to a job.Memo.
	// It changes nothing on the workbench, and of its own state only keeps a scroll or a page within the area.
	Compose(body *Body, area views.Rect)
	// State is a copy of all that the user has set: plain data, whose fields have cbor tags
	// that give their stored keys. Adopt takes it on, once the workbench has the same
	// data. They let a student follow the teacher, or come back after a dropped link.
	State() any
	Adopt(state any)
}

// IDOf is a screen's id: its title in lower case, unless it has an ID of its own.
func IDOf(s Screen) ScreenID {
	if named, ok := s.(interface{ ID() ScreenID }); ok {
		return named.ID()
	}
	return ScreenID(strings.ToLower(s.Title()))
}

// A screen may also implement any of these.
type (
	// Updater brings its state up to date with the workbench, before each page is composed.
	Updater interface{ Update() }

	// DataShower can say that it is not showing the user's data, which turns the point actions off.
	DataShower interface{ ShowsData() bool }

	// Animator moves by itself. Advance is called for each frame while Animating is true.
	Animator interface {
		Animating() bool
		Advance()
	}

	// Controlled has settings, which a lesson can set by their labels.
	Controlled interface{ Controls() []Control }

	// FactSource gives lessons its figures.
	FactSource interface{ AddFacts(lesson.Sources) }

	// Commander has lesson commands that take numbers. It reports whether it ran this one.
	Commander interface {
		RunCommand(verb string, numbers []float64) bool
	}

	// Presenter gives its main figures, which --present shows in large digits above it. There
	// should be some whether or not they are known yet, so that the charts hold still.
	Presenter interface {
		Results(area views.Rect) []doc.Result
	}

	// OtherSubject may be showing the data without their line. A figure then takes its title, an edit does not say
	// what it did to the line, and no point is chosen by its influence. The title is "" for the usual subject.
	OtherSubject interface{ Subject() (title string) }

	// TableShower shows the whole table rather than x and y, and has a figure of its own to save.
	TableShower interface{ Figure() chart.Sheet }

	// Reporter may be showing something that a report should then include. If it is not, its part is nil.
	Reporter interface{ ReportPart() ReportPart }
)

// Explorer is the first screen, where points are handled.
type Explorer interface {
	// EndGesture completes any that lasts over several events, such as a drag.
	EndGesture()
	MouseDown() bool
	// AddQuickFacts gives figures that take no time, which lessons also note at the start of each step.
	AddQuickFacts(lesson.Sources)
	// These keep up with data that other people are changing. HideOverlays leaves only the points and the line.
	BeginLive()
	LiveUpdate(previous *explain.Study)
	HideOverlays()
}

// ReportPart adds to a report's options. It runs in the background, so it may walk the data and must not read its
// screen.
type ReportPart func(context.Context, *report.Options) error
