package display

import "testing"

func TestAGridPrintsOnlyTextAndItsOwnStyles(t *testing.T) {
	grid := NewGrid(8, 2)
	red := Style{Foreground: Indexed(1)}
	grid.Write(grid.Write(0, 0, "a b", red), 0, "c", Style{Foreground: Indexed(1), Background: Indexed(236)})
	grid.Write(0, 1, "\x1b]0\a\r日本", Style{})
	if got, want := grid.String(), "\x1b[31ma b\x1b[48;5;236mc\x1b[m\n�]0� 日"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCommonBackgroundsAreDarkOrLight(t *testing.T) {
	for hex, want := range map[int]Shade{
		0x000000: Dark, 0x282828: Dark, 0x002b36: Dark, 0x300a24: Dark, 0x2e3440: Dark, 0x012456: Dark,
		0xffffff: Light, 0xfdf6e3: Light, 0xfbf1c7: Light, 0xeff1f5: Light,
		0x808080: Unknown, 0x224fbc: Unknown, 0x13773d: Unknown,
	} {
		if got := GroundOf(float64(hex>>16)/255, float64(hex>>8&255)/255, float64(hex&255)/255); got.Shade != want {
			t.Errorf("#%06x is %+v", hex, got)
		}
	}
}
