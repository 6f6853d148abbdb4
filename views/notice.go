package views

import (
	"fmt"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

// Notice is a few words in the middle of an empty area.
func Notice(area Rect, text string) Widget {
	box := area.Centred(min(area.W-2, 56, len(text)+2), 5)
	return Strip{Rect{box.X, box.Y, box.W, area.Y + area.H - box.Y}, []doc.Block{doc.Plain.Text(text)}}
}

// Working stands in for a result that is on its way.
func Working(area Rect) Widget { return working{Notice(area, "Working"+doc.Pending)} }

type working struct{ Widget }

// IsWorking reports whether a widget came from [Working].
func IsWorking(w Widget) bool {
	_, is := w.(working)
	return is
}

// Waiting stands in for a long piece of work, with a meter once its progress is known.
func Waiting(box Rect, title string, done, total int64, things string) Widget {
	p := &Panel{Box: box, Title: title + doc.Pending}
	if total > 0 {
		p.Items = []doc.Block{
			doc.Meter{Share: float64(done) / float64(total)},
			doc.Plain.Text(format.Count(int(done)) + " of " + format.Count(int(total)) + " " + things),
		}
	}
	return p
}

// Progress is the dialog of a long load or save. total is 0 if it is not known.
func Progress(t *Theme, area Rect, title string, done, total int64) Widget {
	items := []doc.Block{doc.Plain.Text(fmt.Sprintf("%d MB", done/1e6))}
	if total > 0 {
		items = []doc.Block{
			doc.Meter{Share: float64(done) / float64(total)},
			doc.Plain.Text(fmt.Sprintf("%d of %d MB", done/1e6, total/1e6)),
		}
	}
	return Dialog(t, area, title, items)
}
