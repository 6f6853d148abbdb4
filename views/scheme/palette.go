package scheme

import (
	"fulcrum/internal/chart"
	"fulcrum/internal/terminal/display"
)

// ramp is the colours of a mark, from one point to the most.
type ramp []uint8

// palette is the colours for one ground, by their numbers. palette_test.go checks
// their contrast, and how far apart colour-blind readers see them.
type palette struct {
	points ramp // on a chart with one kind of point
	// The ramps of a chart with several kinds. They are short, to leave room between the hues.
	groups                   [chart.GroupRoles]ramp
	faint, ungrouped, chosen ramp

	fit, resistant, smooth, contrast, errors, miss, guide, strong, picked uint8
	// onPoints is for a line where it crosses a bar.
	onPoints uint8
	// up is the tints of a signed field above 0, from the shallowest, in a hue that is not the points'. Below 0 it
	// is grey.
	up ramp
	// paper is what a chart is painted on where the ground is unknown.
	paper uint8
	text  textColours
}

// textColours are for words on the terminal's own ground.
type textColours struct{ muted, accent, warn, good, picked, fit, contrast uint8 }

var (
	dark256 = palette{
		points: ramp{33, 39, 81, 123, 231},
		groups: [...]ramp{{33, 39, 81}, {142, 184, 226}, {204, 210, 217}, {77, 48, 194},
			{201, 176, 182}, {166, 215, 223}},
		faint: ramp{242, 244, 247}, ungrouped: ramp{250, 253, 231}, chosen: ramp{205, 212, 225},
		fit: 214, resistant: 43, smooth: 120, contrast: 177, errors: 178, miss: 203, guide: 245,
		strong: 231, picked: 213,
		onPoints: 16, up: ramp{53, 89, 125}, paper: 234,
		text: textColours{muted: 247, accent: 39, warn: 209, good: 43, picked: 213, fit: 214, contrast: 177},
	}
	light256 = palette{
		points: ramp{33, 26, 20, 18, 16},
		groups: [...]ramp{{33, 26, 19}, {136, 94, 52}, {168, 125, 89}, {66, 29, 22}, {201, 135, 164}, {103, 96, 60}},
		faint:  ramp{248, 245, 242}, ungrouped: ramp{240, 237, 16}, chosen: ramp{163, 126, 53},
		fit: 166, resistant: 30, smooth: 22, contrast: 92, errors: 130, miss: 160, guide: 244, strong: 16, picked: 162,
		onPoints: 230, up: ramp{224, 217, 210}, paper: 231,
		text: textColours{muted: 242, accent: 26, warn: 124, good: 23, picked: 126, fit: 130, contrast: 92},
	}
	// Each of these has a contrast of 3 to 1 on both black and white.
	eitherGround256 = textColours{muted: 244, accent: 33, warn: 166, good: 30, picked: 169, fit: 166, contrast: 169}

	// The 16 colours are the user's own, so only their names are relied on. There
	// are too few to show counts within groups, and none is dim enough for a tint.
	dark16 = palette{
		points: ramp{12, 14, 15},
		groups: [...]ramp{{12}, {11}, {9}, {10}, {13}, {14}},
		faint:  ramp{8}, ungrouped: ramp{7}, chosen: ramp{13},
		fit: 11, resistant: 6, smooth: 10, contrast: 13, errors: 3, miss: 9, guide: 7, strong: 15, picked: 13,
		text: textColours{accent: 12, warn: 11, good: 6, picked: 13, fit: 11, contrast: 13},
	}
	light16 = palette{
		points: ramp{6, 4, 0},
		groups: [...]ramp{{4}, {3}, {1}, {2}, {5}, {6}},
		faint:  ramp{8}, ungrouped: ramp{0}, chosen: ramp{5},
		fit: 1, resistant: 6, smooth: 2, contrast: 5, errors: 3, miss: 1, guide: 8, strong: 0, picked: 5, onPoints: 15,
		text: textColours{accent: 4, warn: 1, good: 6, picked: 5, fit: 1, contrast: 5},
	}
	eitherGround16 = textColours{accent: 12, warn: 3, good: 6, picked: 5, fit: 3, contrast: 5}
)

// paletteFor is nil for a look without colour.
func paletteFor(look display.Look) *palette {
	dark, light, either := dark256, light256, eitherGround256
	switch look.Colours {
	case display.NoColour, display.NoStyle:
		return nil
	case display.Colours16:
		dark, light, either = dark16, light16, eitherGround16
	}
	switch look.Ground.Shade {
	case display.Light:
		return &light
	case display.Unknown:
		dark.text = either
	}
	return &dark
}

// rampOf is the ramp of a role on a chart with several kinds of point, or nil for a role that is drawn as a glyph.
func (p *palette) rampOf(role chart.Role) ramp {
	switch role {
	case chart.Point, chart.Positive:
		return p.groups[0]
	case chart.Negative:
		return p.groups[2]
	case chart.Faint:
		return p.faint
	case chart.Ungrouped:
		return p.ungrouped
	case chart.Chosen:
		return p.chosen
	}
	if group, ok := role.GroupIndex(); ok {
		return p.groups[group]
	}
	return nil
}

// colourOf is a role's colour as a line, a bar, a glyph or a name.
func (p *palette) colourOf(role chart.Role) uint8 {
	switch role {
	case chart.Fit, chart.Extrapolated:
		return p.fit
	case chart.Resistant, chart.ConfidenceBand, chart.PredictionBand:
		return p.resistant
	case chart.Smooth:
		return p.smooth
	case chart.Contrast, chart.Emphasis:
		return p.contrast
	case chart.Error:
		return p.errors
	case chart.Miss, chart.Noteworthy:
		return p.miss
	case chart.Selected, chart.Held:
		return p.picked
	case chart.NoRole, chart.Own, chart.Cursor, chart.MeanPoint, chart.Target:
		return p.strong
	}
	if shades := p.rampOf(role); shades != nil {
		return shades[0]
	}
	return p.guide
}

// greyTints is three greys that step away from a ground's own lightness. The first step is the longest, since a
// projector loses a faint tint. Screens show little difference near black, so they start above it.
func greyTints(ground display.Ground) (tints [3]display.Colour) {
	from, steps := min(max(int(ground.Grey), 26), 50), [...]int{21, 38, 47}
	if ground.Shade == display.Light {
		from, steps = int(ground.Grey), [...]int{-23, -43, -58}
	}
	for i, step := range steps {
		tints[i] = display.Indexed(uint8(232 + (from+step-3)/10)) // the greys are 8, 18, … 238
	}
	return tints
}
