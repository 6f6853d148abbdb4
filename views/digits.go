package views

import "strings"

// Large is a figure in digits three rows high, for the back of a room. One that
// is too long for that is written as usual.
type Large struct {
	Label, Figure string
	Aside         string // written small, after the label
}

// The characters that have a large form, and the forms, a row at a time.
const largeCharacters = "0123456789-.?"

func largeFont(ascii bool) [3][]string {
	rows := [3]string{
		"┏━┓,╺┓ ,┏━┓,┏━┓,╻ ╻,┏━╸,┏━╸,┏━┓,┏━┓,┏━┓,  , ,┏━┓",
		"┃ ┃, ┃ ,┏━┛,╺━┫,┗━┫,┗━┓,┣━┓,  ┃,┣━┫,┗━┫,━╸, , ┏┛",
		"┗━┛,╺┻╸,┗━╸,┗━┛,  ╹,┗━┛,┗━┛,  ╹,┗━┛,┗━┛,  ,▪, ▪ ",
	}
	if ascii {
		rows = [3]string{
			" _ ,   , _ , _ ,   , _ , _ , _ , _ , _ ,  , , _ ",
			"| |, | , _|, _|,|_|,|_ ,|_ ,  |,|_|,|_|,__, , _|",
			"|_|, | ,|_ , _|,  |, _|,|_|,  |,|_|, _|,  ,o, . ",
		}
	}
	return [3][]string{strings.Split(rows[0], ","), strings.Split(rows[1], ","), strings.Split(rows[2], ",")}
}

func (l Large) lines(t *Theme, width int) []line {
	small := Row{Label: Span{l.Label, Strong}, Cells: []Span{{l.Figure, Strong}}}.lines(t, width)
	var rows [3]string
	font := largeFont(t.ASCII)
	for _, char := range l.Figure {
		index := strings.IndexRune(largeCharacters, char)
		if index < 0 {
			return small
		}
		for i := range rows {
			rows[i] += font[i][index]
		}
	}
	if t.width(rows[0]) > width {
		return small
	}
	lines := Row{Label: Span{l.Label, Strong}, Cells: []Span{{l.Aside, Picked}}}.lines(t, width)
	for _, row := range rows {
		lines = append(lines, line{spans: []Span{{spaces(width-t.width(row)) + row, Strong}}})
	}
	return lines
}
