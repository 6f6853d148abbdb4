package class

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cmp"
	"errors"
	"fmt"
	"math"

	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model/dialog"
	"fulcrum/model/ui"
	"fulcrum/model/workbench"
)

// Voting is the part of a [Room] that puts one question at a time to the class.
type Voting interface {
	// Cast gives or changes a student's answer to the vote with that number, until it is revealed.
	Cast(number int, b Ballot) error

	// These are for the teacher.
	StartVote(Question) error
	RevealVote()
	EndVote()
}

// VoteKind is how a question is answered.
type VoteKind int

// The kinds of vote.
const (
	ByLetter VoteKind = iota
	ByNumber
	ByLine
)

// Question is what the class is asked.
type Question struct {
	Kind    VoteKind
	Text    string
	Choices []string // what each letter stands for, or ""
	// A line is guessed by its height at X0, and its slope. Reach is from there to either end of the data.
	X0, Reach float64
}

// Ballot is an answer. Value is a choice from 0, a number, or a line's height.
type Ballot struct{ Value, Slope float64 }

// Spell words a ballot, or says why it is no answer to the question.
func (q *Question) Spell(b Ballot) (string, error) {
	intercept := b.Value - b.Slope*q.X0
	switch choice := int(b.Value); {
	case math.IsNaN(intercept) || math.IsInf(intercept, 0), q.Kind == ByLetter &&
		(choice < 0 || choice >= len(q.Choices)):
		return "", errors.New("that is not an answer to this question")
	case q.Kind == ByLetter:
		return lesson.Letters[choice], nil
	case q.Kind == ByNumber:
		return format.Datum(b.Value), nil
	}
	return fmt.Sprintf("slope %s, intercept %s", format.Number(b.Slope), format.Number(intercept)), nil
}

// Vote is a question as one person sees it.
type Vote struct {
	Question
	Number   int
	Revealed bool
	Count    int      // of the ballots; for the teacher only
	Mine     *Ballot  // nil until this student has voted
	Ballots  []Ballot // once revealed, with nothing of whose they are
}

// lineVote is the chart that the teacher asked for lines on, and what was hidden on it before.
type lineVote struct {
	bench    *workbench.Workbench
	data     *dataset.Dataset
	analysis dataset.Analysis
	hidden   workbench.Hidden
}

// guess is a follower's own line, which they move before they send it.
type guess struct {
	Ballot
	vote int     // its number
	step float64 // of one key, in y
}

// advanceVote is the teacher's one key: it asks, then reveals, then puts the vote away.
func (m *Member) advanceVote() {
	switch vote := m.state.Vote; {
	case vote == nil:
		m.askQuestion()
	case !vote.Revealed:
		m.room.RevealVote()
		m.unhideLine()
	default:
		m.endVote()
	}
}

func (m *Member) askQuestion() {
	if card := m.tutor.UnlabelledCard(); card != nil && card.Asks {
		q := Question{Kind: ByNumber, Text: fmt.Sprintf("Step %d of %s", card.Step, format.Name(card.Title))}
		if card.Choices != nil {
			q.Kind, q.Choices = ByLetter, make([]string, len(card.Choices))
		}
		if m.showsPublicData() { // otherwise they may hold figures of data that are not shared
			copy(q.Choices, card.Choices)
		}
		m.host.Fail(m.room.StartVote(q))
		return
	}
	letters := Question{Kind: ByLetter, Choices: make([]string, len(lesson.Letters))}
	p := dialog.Choose(m.host, "Ask the class", "Students who follow your screen answer.")
	p.Add("a", "For a letter, from a to d", "", func() { m.wordQuestion(letters) })
	p.Add("n", "For a number", "", func() { m.wordQuestion(Question{Kind: ByNumber}) })
	p.Add("l", "For a line through these points", "", m.askForLines)
}

func (m *Member) wordQuestion(q Question) {
	dialog.Ask(m.host, "Ask the class", "Leave it empty to ask aloud.").Field("Question", "", func(typed string) error {
		q.Text = cmp.Or(format.Name(typed), "The teacher's question")
		return m.room.StartVote(q)
	})
}

func (m *Member) askForLines() {
	bench := m.screens.Bench()
	span := chart.Range{Min: bench.Study.Fit.X.Min, Max: bench.Study.Fit.X.Max}
	text := fmt.Sprintf("Guess the line of %s on %s", format.Name(bench.Study.Y.Name), format.Name(bench.Study.X.Name))
	switch {
	case !m.screens.Current.On(ui.Explore) || !bench.Study.Fit.Exists():
		m.host.Warn("Go to Explore first, with points that have a line.")
	case m.scene().withheld != "":
		m.host.Warn("Students cannot see these data.")
	case !m.host.Fail(m.room.StartVote(Question{Kind: ByLine, Text: text, X0: span.Middle(),
		Reach: span.Length() / 2})):
		m.lineVote = &lineVote{bench, bench.Data, bench.Data.Analysis(), bench.Hidden}
		bench.Hidden.Line, bench.Hidden.Numbers = true, true
		bench.Enlarged = 1
		bench.StopPredicting()
		bench.Select()
	}
}

func (m *Member) unhideLine() {
	if v := m.lineVote; v != nil {
		v.bench.Hidden.Line, v.bench.Hidden.Numbers = v.hidden.Line, v.hidden.Numbers
	}
}

// endStaleVote ends a vote for lines once the teacher has turned to another chart, where they would mean nothing.
func (m *Member) endStaleVote() {
	v, bench := m.lineVote, m.screens.Bench()
	if v == nil || v.bench == bench && v.data == bench.Data && v.analysis == bench.Data.Analysis() {
		return
	}
	if m.state.Vote != nil && !m.state.Vote.Revealed {
		m.unhideLine()
	}
	m.endVote()
}

func (m *Member) endVote() {
	m.room.EndVote()
	if m.lineVote != nil {
		m.lineVote.bench.Enlarged, m.lineVote = 0, nil
	}
}

func (m *Member) asks(kind VoteKind) bool {
	return m.state.Vote != nil && !m.state.Vote.Revealed && m.state.Vote.Kind == kind
}

func (m *Member) cast(b Ballot) {
	if err := m.room.Cast(m.state.Vote.Number, b); err != nil {
		m.host.Refuse(err.Error())
	}
}

// The actions that hints name.
const (
	actVote      ui.ActionID = "vote"
	actSendGuess ui.ActionID = "send-guess"
	actMoveGuess ui.ActionID = "move-guess"
)

func voteAction(letter string) ui.ActionID { return ui.ActionID("vote-" + letter) }

// votingActions are a follower's.
func (m *Member) votingActions(menu ui.Menu) {
	guessingLine := func() bool { return m.asks(ByLine) && m.guess.vote == m.state.Vote.Number }
	menu.When(func() bool { return m.asks(ByNumber) || guessingLine() }).Add(actSendGuess, "enter",
		"Vote: type a number, or send your line", m.sendGuess)
	menu.When(guessingLine).Arrows(actMoveGuess, "Vote: tilt and raise your line", m.moveGuess)
	for i, letter := range lesson.Letters {
		menu.When(func() bool { return m.asks(ByLetter) && i < len(m.state.Vote.Choices) }).Add(voteAction(letter),
			letter, "Vote for "+letter, func() { m.cast(Ballot{Value: float64(i)}) })
	}
}

// BeginGuess opens the field for a follower's guess if a key could start a number, and reports whether it did.
func (m *Member) BeginGuess(key tea.KeyMsg) bool {
	if !m.Following() || !m.asks(ByNumber) || !strings.ContainsAny(string(key.Runes), "0123456789-.") {
		return false
	}
	m.sendGuess()
	return true
}

func (m *Member) sendGuess() {
	if m.asks(ByLine) {
		m.cast(m.guess.Ballot)
		return
	}
	m.guessFormFor = m.state.Vote.Number
	m.guessForm = dialog.Ask(m.host, m.state.Vote.Text, "").Field("Your guess", "", func(typed string) error {
		v, err := lesson.ReadNumber(typed)
		if err != nil {
			return err
		}
		return m.room.Cast(m.guessFormFor, Ballot{Value: v})
	})
}

// closeStaleGuess takes away the field for a number once its vote is over, and says so until there is another.
func (m *Member) closeStaleGuess() {
	const over = "That vote is over."
	if m.host.Dialog == m.guessForm && (!m.asks(ByNumber) || m.state.Vote.Number != m.guessFormFor) {
		m.host.Close()
		m.host.Warn(over)
	}
	if vote := m.state.Vote; vote != nil && !vote.Revealed && m.host.Notice.Text == over {
		m.host.ClearNotice()
	}
}

func (m *Member) moveGuess(s ui.Step) {
	tilt, rise := s.Times(5)
	m.guess.Value += float64(rise) * m.guess.step
	m.guess.Slope += float64(tilt) * m.guess.step / m.state.Vote.Reach
}
