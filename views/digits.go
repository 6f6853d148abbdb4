package views

import (
	"strings"

	"fulcrum/internal/doc"
	"fulcrum/internal/format"
)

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

func (t *Theme) large(l doc.Large, width int) []line {
	fonts := []font{t.smallFont()}
	if l.Tall {
		fonts = []font{t.tallFont(), t.smallFont()}
	}
	for _, f := range fonts {
		if rows, ok := f.set(l.Figure); ok && t.width(rows[0]) <= width {
			lines := t.lines(doc.Row{Label: doc.Span{l.Label, doc.Strong}, Cells: []doc.Span{{l.Aside, doc.Picked}}}, width)
			for _, row := range rows {
				lines = append(lines, line{spans: []doc.Span{{spaces(width-t.width(row)) + row, doc.Strong}}})
			}
			return lines
		}
	}
	return t.lines(doc.Row{Label: doc.Span{l.Label, doc.Strong}, Cells: []doc.Span{{l.Figure, doc.Strong}}}, width)
}
