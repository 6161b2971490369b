package blit8

import (
	"fmt"
	"image"
	"slices"

	"github.com/blit8/blit8/internal/op"
)

// Every place that shows is read before any is drawn. That finds the malformed
// ones, and lets the rest take the simplest kernel that can draw them all.

// findings sums up some places.
type findings struct {
	bits  uint32 // those that are set in any place
	holes bool   // some place may be empty

	remapAmongPixels bool // some place's remap may lie in the destination
}

// survey adds the view's places to some findings, and panics if one is malformed.
func (v *tileView) survey(t tier, found *findings) {
	// A grid that wraps shows up to two runs of its columns, and two of its rows.
	size := image.Pt(min(v.size.X, v.columns), min(v.size.Y, v.rows))
	grid, shown := image.Rect(0, 0, v.columns, v.rows), image.Rectangle{v.first, v.first.Add(size)}
	for y := 0; y < shown.Max.Y; y += v.rows {
		for x := 0; x < shown.Max.X; x += v.columns {
			part := shown.Sub(image.Pt(x, y)).Intersect(grid)
			band := max(maxPiece/part.Dx(), 1)
			for rest := part; !rest.Empty(); rest.Min.Y += band {
				part.Min.Y, part.Max.Y = rest.Min.Y, min(rest.Min.Y+band, rest.Max.Y)
				if !v.surveyByKernel(part, t, found) {
					v.surveyEach(part, found)
				}
			}
		}
	}
	if v.format.Remap != 0 && !found.remapAmongPixels {
		found.remapAmongPixels = v.hasRemapAmongPixels(size)
	}
}

// hasRemapAmongPixels goes through the remaps or some columns and rows of places, whichever are fewer.
func (v *tileView) hasRemapAmongPixels(size image.Point) bool {
	among := func(remap *[256]uint8) bool { return remap != nil && footprintOf(&v.target).meets(remap[:]) }
	if len(v.remaps) <= size.X*size.Y {
		return slices.ContainsFunc(v.remaps, among)
	}
	for row := range size.Y {
		for column := range size.X {
			x, y := v.wrapped(column, row)
			if n := v.format.remapNumber(v.place(y*v.columns + x)); int64(n) < int64(len(v.remaps)) && among(v.remaps[n]) {
				return true
			}
		}
	}
	return false
}

// surveyEach looks at a rectangle of the grid's places one by one.
func (v *tileView) surveyEach(part image.Rectangle, found *findings) {
	f := &v.format
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			place := v.place(y*v.columns + x)
			switch number := f.tileNumber(place); {
			case number < 0:
				found.holes = true
			case number >= int64(v.count):
				panic(fmt.Sprintf("blit8: the place in column %d of row %d has tile number %d, but the Atlas has only %d to %d",
					x, y, place&f.Number, f.First, int64(f.First)+int64(v.count)-1))
			case f.Remap != 0 && int64(f.remapNumber(place)) >= int64(len(v.remaps)):
				panic(fmt.Sprintf("blit8: the place in column %d of row %d has remap %d, but Remaps has length %d", x, y, f.remapNumber(place), len(v.remaps)))
			default:
				found.bits |= place
			}
		}
	}
}

// A survey is the argument of the kernels that sum up places. They work on 32-bit
// words, so each mask is repeated for every place that a word holds.
//
// To compare a field with a limit, they add a constant to all but its top bit,
// and see whether that carries into the top bit.
type survey struct {
	rows            plane
	rowSize, height int // rowSize is in bytes, and at least a vector
	lowBits         uint32
	toLimit         uint32 // gives a place's sum
	toFirst         uint32

	// The results, for each lane: the OR of the places, of their sums, and of
	// each place AND its sum; and the AND of each place OR its sum with toFirst.
	anyPlace, anySum, anyBoth, allReach [maxVector]uint8
}

// A fieldTest finds the places in which a field is at least some limit.
type fieldTest struct {
	addend uint32
	// The field's top bit is in one of these: by whether it takes either of that
	// bit and the carry to reach the limit, or both.
	either, both uint32
}

func newFieldTest(mask uint32, limit uint64) fieldTest {
	top := mask &^ (mask >> 1)
	switch limit *= uint64(mask & -mask); {
	case limit > uint64(mask):
		return fieldTest{}
	case limit <= uint64(top):
		return fieldTest{addend: top - uint32(limit), either: top}
	}
	return fieldTest{addend: uint32(2*uint64(top) - limit), both: top}
}

// surveyByKernel reports false if it has no kernel, or if a place may be malformed.
func (v *tileView) surveyByKernel(part image.Rectangle, t tier, found *findings) bool {
	var s survey
	s.rowSize, s.height = part.Dx()*v.placeSize, part.Dy()
	k := t.kernel(op.Survey, s.rowSize)
	if k == pureGo {
		return false
	}
	f, repeat := &v.format, [...]uint32{1: 0x01010101, 2: 0x00010001, 4: 1}[v.placeSize]
	number, first := newFieldTest(f.Number, uint64(f.First)+uint64(v.count)), newFieldTest(f.Number, uint64(f.First))
	remap := newFieldTest(f.Remap, min(uint64(len(v.remaps)), 1<<32))
	s.rows = planeOf(v.placesFrom(part.Min.X, part.Min.Y), v.columns*v.placeSize)
	s.lowBits, s.toLimit, s.toFirst = (f.Number>>1|f.Remap>>1&f.Remap)*repeat, (number.addend|remap.addend)*repeat, first.addend*repeat
	s.launch(k)

	var places, sums, both, short uint64
	for i := 0; i < k.lanes(); i += 8 {
		places, sums, both = places|little.Uint64(s.anyPlace[i:]), sums|little.Uint64(s.anySum[i:]), both|little.Uint64(s.anyBoth[i:])
		short |= ^little.Uint64(s.allReach[i:])
	}
	if v.fold(places|sums)&(number.either|remap.either)|v.fold(both)&(number.both|remap.both) != 0 {
		return false
	}
	found.bits |= v.fold(places)
	found.holes = found.holes || first.either == 0 || v.fold(short)&first.either != 0
	return true
}

// fold ORs together all the places in a word.
func (v *tileView) fold(word uint64) uint32 {
	for size := 32; size >= 8*v.placeSize; size /= 2 {
		word |= word >> size
	}
	return uint32(word)
}
