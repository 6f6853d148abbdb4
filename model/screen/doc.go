// Package screen keeps the screens of one workbench together. Each screen is a package below it.
//
// # A whole screen
//
// This is model/screen/spread/spread.go, for a screen that gives the standard deviation of x or of y:
//
//	package spread
//
//	import (
//		"fulcrum/internal/doc"
//		"fulcrum/internal/format"
//		"fulcrum/model/ui"
//		"fulcrum/model/workbench"
//		"fulcrum/views"
//	)
//
//	// Screen implements [ui.Screen].
//	type Screen struct {
//		bench *workbench.Workbench
//		state
//	}
//
//	type state struct {
//		OfY bool `cbor:"of_y"` // its key in a stored class
//	}
//
//	const actOtherAxis ui.ActionID = "other-axis"
//
//	// New makes the screen.
//	func New(bench *workbench.Workbench) *Screen { return &Screen{bench: bench} }
//
//	func (*Screen) Title() string     { return  "Spread" }
//	func (s *Screen) State() any      { return s.state }
//	func (s *Screen) Adopt(saved any) { s.state = saved.(state) }
//
//	func (s *Screen) Actions(menu ui.Menu) {
//		menu.Add(actOtherAxis, "enter", "Show the other axis", ui.Toggle(&s.OfY))
//	}
//
//	func (s *Screen) Compose(body *ui.Body, area views.Rect) {
//		name, sd := s.bench.Study.X.Name, s.bench.Study.Fit.SDX
//		if s.OfY {
//			name, sd = s.bench.Study.Y.Name, s.bench.Study.Fit.SDY
//		}
//		body.Hints = []ui.Hint{actOtherAxis.As("other axis"), s.bench.DropHint()}
//		text := doc.Plain.Text("SD " + format.Value(sd, format.Number))
//		body.Add(&views.Panel{Box: area, Title: name, Items: []doc.Block{text}})
//	}
//
// Add spread.New(bench) to the end of the list in model/screens.go, and test it in package model as a user would:
//
//	start(t, "cars").keys("9 enter").sees("SD 25.77")
//
// Make charts with body.Plot, so that F can enlarge them, and give help the words that students would search for in
// model/searchterms.go. Pass m.host too if the screen opens dialogs or runs jobs. model/ui/screen.go lists the optional
// interfaces: large digits, animation, settings, lesson figures and so on.
package screen
