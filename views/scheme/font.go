package scheme

import (
	"strings"

	"fulcrum/internal/format"
)

// The characters that have a large form.
const largeCharacters = "0123456789-.?+,<"

// Font is the forms of largeCharacters, a row at a time, with semicolons between them.
type Font []string

// SmallFont is three rows high.
func (t *Scheme) SmallFont() Font {
	if t.ASCII {
		return Font{
			` _  ;   ; _  ; _  ;    ; _  ; _  ;___ ; _  ; _  ;   ;  ; _  ;    ;  ;  `,
			`| | ;/| ; _| ; _| ;|_| ;|_  ;|_  ;  / ;|_| ;|_| ;__ ;  ; _| ;_|_ ;  ;/ `,
			`|_| ; | ;|_  ; _| ;  | ; _| ;|_| ; /  ;|_| ; _| ;   ;o ; .  ; |  ;, ;\ `,
		}
	}
	return Font{
		"┏━┓;╺┓ ;┏━┓;┏━┓;╻ ╻;┏━╸;┏━╸;┏━┓;┏━┓;┏━┓;  ; ;┏━┓;   ; ;  ",
		"┃ ┃; ┃ ;┏━┛;╺━┫;┗━┫;┗━┓;┣━┓;  ┃;┣━┫;┗━┫;━╸; ; ┏┛;╺╋╸; ;/ ",
		"┗━┛;╺┻╸;┗━╸;┗━┛;  ╹;┗━┛;┗━┛;  ╹;┗━┛;┗━┛;  ;▪; ▪ ;   ;,;\\ ",
	}
}

// TallFont is five rows high.
func (t *Scheme) TallFont() Font {
	if t.ASCII {
		return Font{
			` ####;  # ; ####; ####; #  #; ####; ####; ####; ####; ####;   ;  ; ###;    ;  ;   #`,
			` #  #; ## ;    #;    #; #  #; #   ; #   ;    #; #  #; #  #;   ;  ;   #;  # ;  ;  # `,
			` #  #;  # ; ####;  ###; ####; ####; ####;    #; ####; ####; ##;  ;  ##; ###;  ; #  `,
			` #  #;  # ; #   ;    #;    #;    #; #  #;    #; #  #;    #;   ;  ;    ;  # ;  ;  # `,
			` ####; ###; ####; ####;    #; ####; ####;    #; ####; ####;   ; #;  # ;    ; ,;   #`,
		}
	}
	return Font{
		" ▄▀▀▄;  ▄█ ; ▄▀▀▄; ▄▀▀▄; █  █; █▀▀▀; ▄▀▀ ; ▀▀▀█; ▄▀▀▄; ▄▀▀▄;    ;  ; ▄▀▀▄;    ;  ;    ",
		" █  █;   █ ;    █;    █; █  █; █▄▄ ; █▄▄ ;    █; ▀▄▄▀; █  █;    ;  ;    █;  ▄ ;  ;  ▄▀",
		" █  █;   █ ;  ▄▀ ;  ▀▀▄; ▀▀▀█;    █; █  █;   █ ; █  █;  ▀▀█; ▀▀▀;  ;  ▄▀ ; ▀█▀;  ; ▀▄ ",
		" █  █;   █ ; █   ; ▄  █;    █; ▄  █; █  █;  █  ; █  █;    █;    ;  ;     ;    ;  ;   ▀",
		"  ▀▀ ;  ▀▀▀; ▀▀▀▀;  ▀▀ ;    ▀;  ▀▀ ;  ▀▀ ;  ▀  ;  ▀▀ ;  ▀▀ ;    ; ▀;  ▀  ;    ; █;    ",
	}
}

// Set writes a figure in the font. ok is false if the font lacks one of its characters.
// A percent sign, or a unit after a space, stays small.
func (f Font) Set(figure string) (rows []string, ok bool) {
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
			rows = append(rows, text+strings.Repeat(" ", format.Width(unit)))
		}
	}
	return rows, true
}
