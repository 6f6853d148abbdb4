package main

import "fmt"

// move is keys that make one change, and a piece of text that only a frame made
// after them holds. Only changed cells are sent, so two moves take turns.
type move struct{ keys, shows string }

// activity is what the class does.
type activity struct {
	// teacher is the teacher's first keys; with none the class is headless. If leads is set, the moves are the
	// teacher's too.
	teacher string
	leads   bool
	lesson  string
	first   func(guest int) move
	moves   [2]move
}

const question = `title = "Load"
[[step]]
data = "cars"
sample = 30
text = "What is the slope?"
number = "slope"
tolerance = 0
`

func always(m move) func(int) move { return func(int) move { return m } }

var activities = map[string]activity{
	"edit": {first: always(move{"\t", "drop"}), moves: [2]move{{"d", "pped"}, {"d", "ught"}}},
	// Others' edits change the screen too, so each move ends with a key that is refused in words of its own.
	"plot": {
		first: func(i int) move { return move{fmt.Sprintf("Ce%d\r%d\ru", 35+i%12, 150+3*(i%12)+i%17), "plot you"} },
		moves: [2]move{{"\rl\rs", "saved"}, {"\rh\ru", "plot you"}},
	},
	"follow": {teacher: "i", leads: true, first: always(move{"V", "without"}),
		moves: [2]move{{"d", "ropped"}, {"d", "lorida"}}},
	"vote": {teacher: "Qn\r", first: always(move{"V", "number"}), moves: [2]move{{"\r", "done"}, {"5\r", "copy"}}},
	"answer": {
		teacher: "G", lesson: question,
		first: func(i int) move { return move{fmt.Sprintf("Guest %d\r", i), "What is"} },
		moves: [2]move{{"\r", "back"}, {"5\r", "show"}},
	},
}
