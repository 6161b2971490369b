package tables_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/tables"
)

// separable reports whether each bit field of t's results depends only on the
// same field of the operands, which is what the fast kernels need.
func separable(t *[256][256]uint8) bool {
	for i := range 1 << 16 {
		s, d := uint8(i>>8), uint8(i)
		for _, field := range []uint8{0xe0, 0x18, 0x07} {
			if t[s][d]&field != t[s&field][d&field]&field {
				return false
			}
		}
	}
	return true
}

func TestASpritesPaletteKeepsTheFastTables(t *testing.T) {
	plain := builder(t, tables.DefaultPalette())
	for _, key := range []uint8{tables.DefaultKey, 0, 100} {
		sprite, err := draw.Convert(image.NewNRGBA(image.Rect(0, 0, 1, 1)), tables.DefaultPalette(), &draw.ConvertOptions{Key: blit8.KeyOf(key)})
		if err != nil {
			t.Fatal(err)
		}
		b := builder(t, sprite.Palette)
		all := []*[256][256]uint8{b.Additive(), b.Shadow()}
		for level := range 17 {
			alpha := b.Alpha(level, 16)
			all = append(all, alpha)
			switch {
			case key == 100: // in the midst of the colours, so that mixes land on it
			case !separable(alpha):
				t.Errorf("key %d: level %d is not separable", key, level)
			case *alpha != *plain.Alpha(level, 16) && !(level == 8 && key == tables.DefaultKey):
				t.Errorf("key %d: level %d differs from the default palette's", key, level)
			}
		}
		for n, table := range all {
			for i := range 1 << 16 {
				if s, d := uint8(i>>8), uint8(i); table[s][d] == key && s != key && d != key {
					t.Fatalf("key %d: table %d mixes %d and %d to a transparent pixel", key, n, s, d)
				}
			}
		}
		if key == 0 && *b.Additive() != *plain.Additive() {
			t.Error("no sum is black, yet a black key changes Additive")
		}
	}
}

func TestAnEvenMixAvoidsTheKeyByOneTie(t *testing.T) {
	p := tables.DefaultPalette()
	want := builder(t, p).Alpha(1, 2)
	p[tables.DefaultKey] = color.NRGBA{255, 28, 198, 0}
	got := builder(t, p).Alpha(1, 2)
	for i := range 1 << 16 {
		s, d := i>>8, i&255
		if s>>5+d>>5 == 6+7 {
			want[s][d] -= 1 << 5
		}
	}
	if *got != *want {
		t.Error("the tables differ by more than the rounding of red 6 and 7")
	}
}

// The figures are those in the documentation of DefaultPalette.
func TestWhatTheDefaultPaletteCosts(t *testing.T) {
	p, b := tables.DefaultPalette(), builder(t, tables.DefaultPalette())
	tint := func(index uint8) uint8 {
		c := p[index].(color.RGBA)
		return max(c.R, c.G, c.B) - min(c.R, c.G, c.B)
	}
	var greys []uint8
	var worst uint8
	for i, grey := range b.Gray() {
		if worst = max(worst, tint(grey)); tint(uint8(i)) == 0 {
			greys = append(greys, uint8(i))
		}
	}
	if middle := p.Convert(color.Gray{128}); !slices.Equal(greys, []uint8{0, 255}) || worst != 47 || middle != (color.RGBA{140, 146, 99, 255}) {
		t.Errorf("the greys are %v, the worst tint is %d, and mid grey is %v", greys, worst, middle)
	}
	if *b.Alpha(1, 16) != *b.Alpha(0, 1) || *b.Alpha(15, 16) != *b.Alpha(1, 1) || *b.Alpha(99, 1400) != *b.Alpha(0, 1) || *b.Alpha(1, 14) == *b.Alpha(0, 1) {
		t.Error("the least weight that shows is not 1/14")
	}
}
