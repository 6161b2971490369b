package tables_test

import (
	"image/color"
	"testing"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/internal/structure"
	"github.com/blit8/blit8/tables"
)

// A faint table nearly always keeps an operand, which says nothing of its palette's size.
func TestSmallPalettesGetTheirKernelAtEveryLevel(t *testing.T) {
	for size, want := range map[int]op.Op{16: op.Blend16, 20: op.Blend32, 32: op.Blend32, 48: op.Blend} {
		for _, key := range []int{0, size - 1, size} {
			p := make(color.Palette, max(size, key+1))
			for i := range p {
				p[i] = color.RGBA{uint8(i * 5), uint8(i * 37), uint8(i * 91), 0xff}
			}
			p[key] = color.NRGBA{R: 0xff, B: 0xff}
			b, err := tables.NewBuilder(p)
			if err != nil {
				t.Fatal(err)
			}
			all := []*[256][256]uint8{b.Additive(), b.Shadow()}
			for level := 1; level < 16; level++ {
				all = append(all, b.Alpha(level, 16))
			}
			for i, table := range all {
				if got := structure.Find(table).Kind; got != want && got != op.Tint && got != op.Shade {
					t.Errorf("table %d of %d colours with the key %d is of kind %v, want %v", i, size, key, got, want)
				}
			}
		}
	}
}
