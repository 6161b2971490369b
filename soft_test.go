package blit8

import (
	"sync"
	"testing"

	"github.com/blit8/blit8/internal/op"
)

// fieldMeans returns the default palette's translucency, as package tables makes it.
func fieldMeans(level, n int, sparesKey bool) *[256][256]uint8 {
	t := new([256][256]uint8)
	for i := range 1 << 16 {
		for _, field := range [...][2]int{{0, 7}, {3, 3}, {5, 7}} {
			s, d := i>>8>>field[0]&field[1], i>>field[0]&field[1]
			mean := (2*(s*level+d*(n-level)) + n) / (2 * n)
			if sparesKey && field[0] == 5 && 2*level == n && s+d == 13 {
				mean = 6
			}
			t[i>>8][i&255] |= uint8(mean << field[0])
		}
	}
	return t
}

var defaultLevels = sync.OnceValue(func() *Levels {
	return NewLevels(16, func(level int) *[256][256]uint8 { return fieldMeans(level, 16, false) })
})

func TestTheDefaultPalettesLevelsAreRecognised(t *testing.T) {
	for _, n := range []int{8, 12, 16, 32} {
		for _, sparesKey := range []bool{false, true} {
			l := NewLevels(n, func(level int) *[256][256]uint8 { return fieldMeans(level, n, sparesKey) })
			if l.all.kind != op.SoftDefault {
				t.Errorf("%d levels, sparing the key %t, are %v", n, sparesKey, l.all.kind)
			}
		}
	}
}
