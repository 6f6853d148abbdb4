package charts

import (
	"math"

	"fulcrum/internal/analysis/pairs"
	"fulcrum/internal/analysis/resistant"
	"fulcrum/internal/chart"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/explain"
	"fulcrum/internal/explain/pairtext"
)

// tileOf is a pair's tile. A column against itself is blank.
func tileOf(p *pairs.Pair) chart.Tile {
	if p.X == p.Y {
		return chart.Tile{Value: math.NaN()}
	}
	tile := chart.Tile{Value: math.NaN(), Text: pairtext.Short(p.R), Mark: pairtext.Sign(p.Mark.Kind)}
	if p.R.OK() {
		tile.Value = p.R.V
	}
	return tile
}

// PairTiles is the whole matrix, with x across and y down.
func PairTiles(m *pairtext.Matrix) *chart.Tiles {
	return &chart.Tiles{Rows: m.Names, Columns: m.Names, At: func(x, y int) chart.Tile { return tileOf(m.At(x, y)) }}
}

// RankedTiles is one column of tiles: the other columns against y, the strongest first.
func RankedTiles(m *pairtext.Matrix, y int) *chart.Tiles {
	ranked := m.Ranked(y)
	tiles := &chart.Tiles{Columns: m.Names[y : y+1], At: func(_, row int) chart.Tile { return tileOf(ranked[row]) }}
	for _, p := range ranked {
		tiles.Rows = append(tiles.Rows, m.Names[p.X])
	}
	return tiles
}

// PairsSheet is a figure of some of a matrix's tiles. It walks the data.
func PairsSheet(m *pairtext.Matrix, tiles *chart.Tiles) chart.Sheet {
	sheet := chart.Sheet{
		Title: "Correlations of all pairs", Subtitle: m.Measure() + ", " + m.CountText(),
		Credit: TitledSheet(explain.New(m.Data)).Credit, Tiles: tiles, Notes: m.Notes(),
	}
	if len(tiles.Columns) == 1 {
		sheet.Title = "Correlations with " + tiles.Columns[0]
	}
	if m.Marked() != nil {
		sheet.Note("Marked where r misleads: ! one row decides it; g groups reverse it; ~ the data bend.")
	}
	return sheet
}

const maxMarkedRows = 200

// Pair is the study of one pair, showing what its mark speaks of: the rows, the groups or the bend.
func Pair(s *explain.Study, p *pairs.Pair) *chart.Chart {
	w := chart.DataWindow(s.Set)
	c := Scatter(s, w)
	c.AddFit(&s.Fit, "")
	switch p.Mark.Kind {
	case pairs.OneRow, pairs.FewRows:
		rows, without := p.Mark.Rows, s.Contrast(p.Mark.Rows)
		for i, row := range rows[:min(len(rows), maxMarkedRows)] {
			at, name := s.Set.At(row), ""
			if i == 0 {
				name = dataset.NameRows(rows)
			}
			c.AddMark(chart.Noteworthy, chart.XY{at.X, at.Y}, name)
		}
		c.AddLine(chart.Contrast, &without.Fit, "without "+explain.Pronoun(rows))
	case pairs.Groups:
		if groups, err := s.Groups(); err == nil {
			c = Together(s, groups, 0, w)
		}
	case pairs.Bend:
		addSmooth(&c, resistant.NewSmooth(&s.Study))
	}
	return &c
}
