package workbench

// Hidden is what a presenter, a lesson or a teacher is keeping back.
type Hidden struct {
	Numbers bool `json:"numbers"`
	Line    bool `json:"line"`
	Points  bool `json:"points"`
}

// Any reports whether anything is hidden.
func (h Hidden) Any() bool { return h != Hidden{} }

// Narration is how much of the talking a lesson is doing.
type Narration int

// The levels of narration. Each keeps back what the one before does.
const (
	NoLesson   Narration = iota
	Explaining           // the lesson's card explains, in place of the screen
	Discussing           // it awaits words, which the screen must not supply
	Asking               // it awaits a choice, a number or a guess
)

// Shown is what the screens may show. They ask it, and never why.
type Shown struct {
	Points, Line bool
	// Numbers is the fit's figures, and LineNumbers those of them that say where the line lies.
	Numbers, LineNumbers bool
	// Previews is what the fit would be after an edit: "without", "if added" and the influence of a point.
	Previews bool
	// Conclusions is what a lesson might be asking for: a screen's sentence, its results and its groups.
	Conclusions bool
	// Guidance is a screen's own steps, suggestions and offers.
	Guidance bool
	// Readings is any sentence on the data that the user asks for, which could tell of whatever is hidden.
	Readings bool
}

// Shown is the one rule for hiding.
func (w *Workbench) Shown() Shown {
	lineNumbers := !w.Hidden.Numbers && !w.FitByEye
	return Shown{
		Points: !w.Hidden.Points, Line: !w.Hidden.Line && !w.FitByEye,
		Numbers: !w.Hidden.Numbers, LineNumbers: lineNumbers,
		Previews:    lineNumbers && w.Narration < Asking,
		Conclusions: w.Narration < Discussing,
		Guidance:    w.Narration == NoLesson,
		Readings:    w.Narration == NoLesson && !w.Hidden.Any() && !w.FitByEye && !w.ViewOnly,
	}
}
