package class

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/internal/chart"
	"fulcrum/internal/doc"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/model/ui"
	"fulcrum/stats"
	"fulcrum/views"
)

// WithVote lays a screen out above the vote, if the teacher or a follower has one to see.
func (m *Member) WithVote(area views.Rect, compose func(views.Rect) ui.Body) ui.Body {
	vote := m.state.Vote
	if vote == nil || !m.state.Teacher && !m.Following() {
		return compose(area)
	}
	panel := &views.Panel{Box: area, Title: vote.Text, Focused: true, Items: m.voteItems(area.H < 30)}
	if vote.Revealed {
		panel.Note = format.Plural(len(vote.Ballots), "answer")
	}
	var rest views.Rect
	rest, panel.Box = area.SplitY(area.H - min(area.H/2, panel.Height(m.host.Theme)))
	body := compose(rest)
	if plots := views.Plots(body.Widgets); vote.Kind == ByLine && len(plots) > 0 && m.screens.Current.On(ui.Explore) {
		if m.screens.Bench().Enlarged <= 1 {
			m.drawLines(plots[0])
		}
	}
	body.Add(panel)
	body.Hints = append(m.voteHints(), body.Hints...)
	if !m.state.Teacher && !vote.Revealed {
		body.Say("") // the screen's own sentence might answer the question
	}
	return body
}

func (m *Member) voteHints() []ui.Hint {
	switch vote := m.state.Vote; {
	case m.state.Teacher && vote.Revealed:
		return []ui.Hint{actVote.As("put the vote away")}
	case m.state.Teacher:
		return []ui.Hint{actVote.As("reveal")}
	case vote.Kind == ByNumber:
		return []ui.Hint{actSendGuess.As("guess")}
	}
	hints := []ui.Hint{actMoveGuess.As("tilt, raise"), actSendGuess.As("send")}
	for _, letter := range lesson.Letters {
		hints = append(hints, voteAction(letter).As("vote"))
	}
	return hints
}

func (m *Member) voteItems(compact bool) []doc.Block {
	vote := m.state.Vote
	if !vote.Revealed {
		return []doc.Block{m.votePrompt()}
	}
	var values, slopes []float64
	for _, b := range vote.Ballots {
		values, slopes = append(values, b.Value), append(slopes, b.Slope)
	}
	var shares []doc.Count
	var summary string
	switch {
	case len(values) == 0:
		return []doc.Block{doc.Muted.Text("Nobody answered.")}
	case vote.Kind == ByLine && len(slopes) == 1:
		return []doc.Block{doc.Text{Text: "The one line has the slope " + format.Number(slopes[0]) + "."}}
	case vote.Kind == ByLine:
		return []doc.Block{doc.Text{Text: fmt.Sprintf("The class's slopes run from %s to %s, with a median of %s.",
			format.Number(slices.Min(slopes)), format.Number(slices.Max(slopes)), format.Number(stats.Median(slopes)))}}
	case vote.Kind == ByNumber:
		shares, summary = marks.Spread(values), "The median guess is "+format.Number(stats.Median(values))+"."
	}
	for i, choice := range vote.Choices {
		others := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return int(v) == i })
		shares = append(shares, doc.Count{Label: strings.TrimSpace(lesson.Letters[i] + " " + choice),
			N: len(values) - len(others)})
	}
	items := []doc.Block{doc.Tally{Counts: shares, Compact: compact}}
	if summary != "" {
		items = append(items, doc.Text{Text: summary})
	}
	return items
}

func (m *Member) votePrompt() doc.Text {
	vote := m.state.Vote
	switch {
	case m.state.Teacher:
		return doc.Text{Text: m.host.Sprintf("%d of %d have answered. Students press %s to follow you and vote.",
			vote.Count, max(vote.Count, m.state.Students), actFollow), Ink: doc.Strong}
	case vote.Mine != nil && (vote.Kind != ByLine || *vote.Mine == m.guess.Ballot):
		text, _ := vote.Spell(*vote.Mine) // the room took it
		return doc.Good.Text("✓ You sent " + text + ". You can still change it.")
	}
	return doc.Text{Ink: doc.Key, Text: map[VoteKind]string{
		ByLetter: "Press a letter to vote.", ByNumber: "Press enter to guess a number.",
		ByLine: "Left and right tilt your line, up and down raise it, and enter sends it.",
	}[vote.Kind]}
}

// drawLines adds the follower's own line to the chart and, once revealed, those of the class.
func (m *Member) drawLines(plot *views.Plot) {
	vote, c := m.state.Vote, &plot.Chart
	add := func(role chart.Role, b Ballot, name string) {
		line := stats.Line{X0: vote.X0, Y0: b.Value, Slope: b.Slope}
		c.AddFunction(role, line.At, name)
	}
	for _, b := range vote.Ballots {
		add(chart.Trail, b, "")
	}
	if m.state.Teacher || vote.Revealed && vote.Mine == nil {
		return
	}
	if m.guess.vote != vote.Number {
		const keysToCross = 40
		heights := plot.View.Y.Range()
		m.guess = guess{Ballot{Value: heights.Middle()}, vote.Number, chart.RoundBelow(heights.Length() / keysToCross)}
		if vote.Mine != nil {
			m.guess.Ballot = *vote.Mine
		}
	}
	if vote.Revealed {
		m.guess.Ballot = *vote.Mine
	}
	add(chart.Own, m.guess.Ballot, "your line")
}
