package library

import (
	"strings"

	"fulcrum/internal/format"
	"fulcrum/model/ui"
)

// callsKey picks the calls for R and pandas in the list of things to save.
const callsKey = "r"

// savedData is a file of data that has been saved.
type savedData struct {
	path string
	outcome
}

// offerCalls remembers how other programs read a file, and returns the sentence that says where to see it.
func (l *Library) offerCalls(path string, result outcome) string {
	l.lastSaved = &savedData{path, result}
	return l.host.Sprintf("To read it in R or pandas, press %s and then %s.", ui.ActSave, callsKey)
}

func (l *Library) showCalls() {
	saved := l.lastSaved
	r, pandas := saved.calls.R(saved.path), saved.calls.Pandas(saved.path)
	text := "# In R\n" + r + "\n# In pandas\n" + pandas + "\n" + strings.Join(saved.notes, "\n")
	l.showText("Reading "+format.Name(saved.path), text, func(o *ui.Overlay) {
		o.On("r", "copy for R", func() { l.copy(r) })
		o.On("p", "copy for pandas", func() { l.copy(pandas) })
	})
}
