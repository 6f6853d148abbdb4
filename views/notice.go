package views

import (
	"fmt"

	"fulcrum/internal/format"
	"fulcrum/stats"
)

// Pending stands for a figure that is still being worked out.
const Pending = "…"

// Notice is a few words in the middle of an empty area.
func Notice(area Rect, text string) Widget {
	box := area.Centred(min(area.W-2, 56, len(text)+2), 5)
	return Strip{Rect{box.X, box.Y, box.W, area.Y + area.H - box.Y}, []Item{Text{text, Plain}}}
}

// Working stands in for a result that is on its way.
func Working(area Rect) Widget { return working{Notice(area, "Working"+Pending)} }

type working struct{ Widget }

// IsWorking reports whether a widget came from [Working].
func IsWorking(w Widget) bool {
	_, is := w.(working)
	return is
}

// Waiting stands in for a long piece of work, with a meter once its progress is known.
func Waiting(box Rect, title string, done, total int64, things string) Widget {
	p := &Panel{Box: box, Title: title + Pending}
	if total > 0 {
		p.Items = []Item{
			Meter{Share: stats.Defined(float64(done) / float64(total))},
			Text{format.Count(int(done)) + " of " + format.Count(int(total)) + " " + things, Plain},
		}
	}
	return p
}

// Progress is the dialog of a long load or save. total is 0 if it is not known.
func Progress(t *Theme, area Rect, title string, done, total int64) Widget {
	items := []Item{Text{fmt.Sprintf("%d MB", done/1e6), Plain}}
	if total > 0 {
		items = []Item{
			Meter{Share: stats.Defined(float64(done) / float64(total))},
			Text{fmt.Sprintf("%d of %d MB", done/1e6, total/1e6), Plain},
		}
	}
	return Dialog(t, area, title, items)
}
