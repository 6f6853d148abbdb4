package emulator

import (
	"image/color"

	uv "github.com/charmbracelet/ultraviolet"
)

// Cell is one position on the screen.
type Cell struct {
	Text                   string
	Foreground, Background color.Color // nil for the terminal's own
	Bold, Faint, Reverse   bool
}

// Cells is the screen with its styles, row by row.
func (t *Terminal) Cells() [][]Cell {
	t.mu.Lock()
	defer t.mu.Unlock()
	rows := make([][]Cell, t.screen.Height())
	for y := range rows {
		rows[y] = make([]Cell, t.screen.Width())
		for x := range rows[y] {
			cell := t.screen.CellAt(x, y)
			rows[y][x] = Cell{
				Text: cell.Content, Foreground: cell.Style.Fg, Background: cell.Style.Bg,
				Bold:    cell.Style.Attrs&uv.AttrBold != 0,
				Faint:   cell.Style.Attrs&uv.AttrFaint != 0,
				Reverse: cell.Style.Attrs&uv.AttrReverse != 0,
			}
		}
	}
	return rows
}
