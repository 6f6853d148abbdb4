package views

import (
	"strings"

	"fulcrum/internal/format"
)

// Large is a figure in large digits, for the back of a room. One that is too
// long for them is written as usual.
type Large struct {
	Label, Figure string
	aside         string // written small, after the label
	Tall          bool   // five rows high if it fits, rather than three
}

// The characters that have a large form.
const largeCharacters = "0123456789-.?+,<"

// font is the forms of largeCharacters, a row at a time, with semicolons between them.
type font []string

func (t *Theme) smallFont() font {
	if t.ASCII {
		return font{
			` _  ;   ; _  ; _  ;    ; _  ; _  ;___ ; _  ; _  ;   ;  ; _  ;    ;  ;  `,
			`| | ;/| ; _| ; _| ;|_| ;|_  ;|_  ;  / ;|_| ;|_| ;__ ;  ; _| ;_|_ ;  ;/ `,
			`|_| ; | ;|_  ; _| ;  | ; _| ;|_| ; /  ;|_| ; _| ;   ;o ; .  ; |  ;, ;\ `,
		}
	}
	return font{
		"┏━┓;╺┓ ;┏━┓;┏━┓;╻ ╻;┏━╸;┏━╸;┏━┓;┏━┓;┏━┓;  ; ;┏━┓;   ; ;  ",
		"┃ ┃; ┃ ;┏━┛;╺━┫;┗━┫;┗━┓;┣━┓;  ┃;┣━┫;┗━┫;━╸; ; ┏┛;╺╋╸; ;/ ",
		"┗━┛;╺┻╸;┗━╸;┗━┛;  ╹;┗━┛;┗━┛;  ╹;┗━┛;┗━┛;  ;▪; ▪ ;   ;,;\\ ",
	}
}

func (t *Theme) tallFont() font {
	if t.ASCII {
		return font{
			` ####;  # ; ####; ####; #  #; ####; ####; ####; ####; ####;   ;  ; ###;    ;  ;   #`,
			` #  #; ## ;    #;    #; #  #; #   ; #   ;    #; #  #; #  #;   ;  ;   #;  # ;  ;  # `,
			` #  #;  # ; ####;  ###; ####; ####; ####;    #; ####; ####; ##;  ;  ##; ###;  ; #  `,
			` #  #;  # ; #   ;    #;    #;    #; #  #;    #; #  #;    #;   ;  ;    ;  # ;  ;  # `,
			` ####; ###; ####; ####;    #; ####; ####;    #; ####; ####;   ; #;  # ;    ; ,;   #`,
		}
	}
	return font{
		" ▄▀▀▄;  ▄█ ; ▄▀▀▄; ▄▀▀▄; █  █; █▀▀▀; ▄▀▀ ; ▀▀▀█; ▄▀▀▄; ▄▀▀▄;    ;  ; ▄▀▀▄;    ;  ;    ",
		" █  █;   █ ;    █;    █; █  █; █▄▄ ; █▄▄ ;    █; ▀▄▄▀; █  █;    ;  ;    █;  ▄ ;  ;  ▄▀",
		" █  █;   █ ;  ▄▀ ;  ▀▀▄; ▀▀▀█;    █; █  █;   █ ; █  █;  ▀▀█; ▀▀▀;  ;  ▄▀ ; ▀█▀;  ; ▀▄ ",
		" █  █;   █ ; █   ; ▄  █;    █; ▄  █; █  █;  █  ; █  █;    █;    ;  ;     ;    ;  ;   ▀",
		"  ▀▀ ;  ▀▀▀; ▀▀▀▀;  ▀▀ ;    ▀;  ▀▀ ;  ▀▀ ;  ▀  ;  ▀▀ ;  ▀▀ ;    ; ▀;  ▀  ;    ; █;    ",
	}
}

// set writes a figure in the font. ok is false if the font lacks one of its characters.
// A percent sign, or a unit after a space, stays small.
func (f font) set(figure string) (rows []string, ok bool) {
	figure, unit := strings.Replace(figure, "< ", "<", 1), ""
	if at := strings.IndexAny(figure, " %"); at >= 0 {
		figure, unit = figure[:at], figure[at:]
	}
	for i, row := range f {
		forms, text := strings.Split(row, ";"), ""
		for _, char := range figure {
			index := strings.IndexRune(largeCharacters, char)
			if index < 0 {
				return nil, false
			}
			text += forms[index]
		}
		if i == (len(f)+2)/2 { // the digits' last full row
			rows = append(rows, text+unit)
		} else {
			rows = append(rows, text+spaces(format.Width(unit)))
		}
	}
	return rows, true
}

func (l Large) lines(t *Theme, width int) []line {
	fonts := []font{t.smallFont()}
	if l.Tall {
		fonts = []font{t.tallFont(), t.smallFont()}
	}
	for _, f := range fonts {
		if rows, ok := f.set(l.Figure); ok && t.width(rows[0]) <= width {
			lines := Row{Label: Span{l.Label, Strong}, Cells: []Span{{l.aside, Picked}}}.lines(t, width)
			for _, row := range rows {
				lines = append(lines, line{spans: []Span{{spaces(width-t.width(row)) + row, Strong}}})
			}
			return lines
		}
	}
	return Row{Label: Span{l.Label, Strong}, Cells: []Span{{l.Figure, Strong}}}.lines(t, width)
}
