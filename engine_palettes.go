package blit8

import (
	"bytes"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/internal/rgb565"
)

// Recognising the palettes that can be expanded without a full lookup.

// expansions holds the kinds of expansion for each Format.
var expansions = [...]struct {
	general, isDefault, patched op.Op
	short                       [3]op.Op // for 16, 32 and 64 colours
	defaultOrder                []int    // the defaultPlanes that the format's planes would equal
}{
	RGB565LE: {op.Expand16, op.Default16, op.Patched16, short16, []int{0, 0}},
	RGB565BE: {op.Expand16, op.Default16, op.Patched16, short16, []int{0, 0}},
	RGBA:     {op.Expand32, op.DefaultRGBA, op.PatchedRGBA, short32, []int{1, 2, 3, 4}},
	NRGBA:    {op.Expand32, op.DefaultRGBA, op.PatchedRGBA, short32, []int{1, 2, 3, 4}},
	BGRA:     {op.Expand32, op.DefaultBGRA, op.PatchedBGRA, short32, []int{3, 2, 1, 4}},
}

var (
	short16 = [...]op.Op{op.Expand16Of16, op.Expand16Of32, op.Expand16Of64}
	short32 = [...]op.Op{op.Expand32Of16, op.Expand32Of32, op.Expand32Of64}
)

// defaultPlanes holds the default palette's indices, then its red, green, blue and alpha.
var defaultPlanes = func() (planes [5][256]uint8) {
	for i := range 256 {
		c := rgb565.Default(uint8(i))
		planes[0][i], planes[1][i], planes[2][i], planes[3][i], planes[4][i] = uint8(i), c.R, c.G, c.B, c.A
	}
	return planes
}()

// classify sets what is special about e's colours.
func (e *Expander) classify() {
	kinds := &expansions[e.format]
	switch patch, changes := e.changesFromDefault(); changes {
	case 0:
		e.kind = kinds.isDefault
		return
	case 1: // as in the palette of a keyed sprite
		e.kind, e.patch = kinds.patched, patch
		return
	}
	e.kind = kinds.general
	for i := len(kinds.short) - 1; i >= 0 && e.blackFrom(16<<i); i-- {
		e.kind = kinds.short[i]
	}
	for i := 0; e.kind != kinds.general && i < len(e.transparency); i += 8 {
		little.PutUint64(e.transparency[i:], ^little.Uint64(e.planes[3][i:]))
	}
}

// changesFromDefault counts, up to two, the colours that are not the default
// palette's, and returns the index of the first.
func (e *Expander) changesFromDefault() (first uint8, changes int) {
	for i, plane := range expansions[e.format].defaultOrder {
		own, standard := &e.planes[i], &defaultPlanes[plane]
		if *own == *standard {
			continue
		}
		index := uint8(0)
		for own[index] == standard[index] {
			index++
		}
		if changes > 0 && index != first || !bytes.Equal(own[int(index)+1:], standard[int(index)+1:]) {
			return first, 2
		}
		first, changes = index, 1
	}
	return first, changes
}

// blackFrom reports whether every colour from an index on is opaque black.
func (e *Expander) blackFrom(index int) bool {
	for i, black := range []uint8{0, 0, 0, 0xff}[:e.format.BytesPerPixel()] {
		if rest := e.planes[i][index:]; rest[0] != black || !bytes.Equal(rest[1:], rest[:len(rest)-1]) {
			return false
		}
	}
	return true
}

// operation returns the cheapest operation that gives e's colours with a key.
func (e *Expander) operation(key Key) op.Op {
	switch kinds := &expansions[e.format]; {
	case e.kind == op.Copy:
		return kinds.general | key.modifier()
	case e.kind == kinds.patched && key.hides(e.patch):
		return kinds.isDefault | op.Keyed
	}
	return e.kind | key.modifier()
}
