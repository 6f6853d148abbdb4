package lesson

// Terms is how someone takes the lessons that are set for their class.
type Terms int

// The terms. From Marked on, they are a student's.
const (
	Alone    Terms = iota // there is no class
	Teaching              // others may be watching
	Marked                // the teacher gets each answer
	Delayed               // the same, but hints, verdicts and solutions wait until the teacher closes joining
	Withheld              // the same, with no teacher there to close it
	Closed                // the class is being gone over, and nothing more is recorded
)

// Holds reports whether hints, verdicts and solutions are held back.
func (t Terms) Holds() bool { return t == Delayed || t == Withheld }
