package input

import (
	"strconv"
	"strings"

	"fulcrum/internal/terminal/display"
)

// WidthQuery writes three characters of ambiguous width, and asks where the cursor then is. It gets widthReply only
// from a terminal that reads UTF-8 and draws them narrow. It uses row 2, since a reply from row 1 is also a form of F3.
const WidthQuery, widthReply = "\x1b[2H●─²\x1b[6n", "2;4R"

func isWidthReply(body string) bool {
	return strings.HasPrefix(body, "2;") && strings.HasSuffix(body, "R")
}

// parseGround reads the body of a reply to OSC 11, such as "11;rgb:1e1e/1e1e/2e2e".
// Each part has one to four hex digits, and some terminals add a fourth for opacity.
func parseGround(body string) (ground display.Ground, ok bool) {
	kind, colour, _ := strings.Cut(body, ":")
	parts := strings.Split(colour, "/")
	if kind != "11;rgb" && kind != "11;rgba" || len(parts) < 3 {
		return ground, false
	}
	var levels [3]float64
	for i := range levels {
		level, err := strconv.ParseUint(parts[i], 16, 16)
		if err != nil || len(parts[i]) > 4 {
			return ground, false
		}
		levels[i] = float64(level) / float64(int(1)<<(4*len(parts[i]))-1)
	}
	return display.GroundOf(levels[0], levels[1], levels[2]), true
}
