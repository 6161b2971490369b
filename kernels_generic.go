package blit8

import (
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The pure-Go kernels, which this file chooses among.
//
// They suit WebAssembly as well as real CPUs. There every taken branch goes
// through a jump table and costs as much as a dozen other operations, and a call
// costs several branches. So their inner loops call nothing and branch little.

// A routine names a pure-Go kernel. Those below otherRoutines are variants of
// drawWords and drawPixels: a set of the choices that it makes when it is compiled.
type routine uint8

const (
	remaps     routine = 1 << iota // it applies the style's remap
	blends                         // then a blend of 256×256
	blendsLive                     // or a live one
	narrow                         // its rows have 4 to 7 pixels
	tiny                           // or 1 to 3

	otherRoutines = tiny | remaps | blendsLive + 1
)

const (
	copying = otherRoutines + iota
	copyingWords
	filling
	remapping
	blending
	inStrips
	stencilling
	softening
	lookingUp
	expanding
)

// variantOf returns V's size. Go compiles a function again for each size of
// array that it is instantiated with, so tests of the result cost nothing.
func variantOf[V any](v *V) routine { return routine(unsafe.Sizeof(*v)) }

func chooseRoutine(o op.Op, width int) routine {
	var r routine
	switch kind := o.Kind(); {
	case o == op.Copy:
		return copying
	case kind == op.Fill:
		return filling
	case kind == op.Stencil:
		return stencilling
	case kind == op.Lookup:
		return lookingUp
	case o.IsSoft():
		return softening
	case o.PixelSize() > 1:
		return expanding
	case kind == op.Live || kind == op.Live8 || kind == op.Live10:
		r = blendsLive
	case kind != op.Copy:
		r = blends
	}
	if o.Has(op.Remap) {
		r |= remaps
	}
	switch opaque := o&(op.Keyed|op.Flip) == 0; {
	case width < 4:
		return r | tiny
	case width < 8:
		return r | narrow
	case r == 0:
		return copyingWords
	case r == remaps && opaque:
		return remapping
	case r == blends && opaque && (width >= 24 || !inWasm): // it makes a call for each row
		return blending
	case width%8 != 0:
		return inStrips
	}
	return r
}

// routines holds chooseRoutine's answers. Rows of 16 to 23 pixels go as those of 8 to
// 15, and wider rows as those of 24 to 31, with the same remainder.
var routines = func() (table [op.Magnify][32]routine) {
	for o := range table {
		for width := range table[o] {
			table[o][width] = chooseRoutine(op.Op(o), width)
		}
	}
	return table
}()

// suitsGeneric reports whether a job in one piece would go straight to runGeneric,
// if its tier had no kernel for it. Small calls then skip the job.
func suitsGeneric(o op.Op) bool {
	return !o.Has(op.LateKey) && o.Kind() != op.Tint && o.Kind() != op.Shade
}

// runGeneric applies s to a rectangle. Only some operations read the third plane.
func (s *style) runGeneric(r *rect, third *plane) {
	wide := (7-r.width)>>31&8 | (23-r.width)>>31&16 // without a branch
	chosen := routines[s.op%op.Magnify][r.width&7|wide]
	if chosen == inStrips && r.height == 1 && r.width < 15 { // two more calls would cost more than a word saves
		chosen = routines[s.op%op.Magnify][1]
	}
	switch chosen {
	case copying:
		copyGeneric(r)
	case copyingWords:
		copyWords(s, r)
	case filling:
		fillGeneric(r, s.index)
	case remapping:
		remapGeneric(r, s.remap)
	case blending:
		lookupGeneric(r, &r.dst, s.blend)
	case lookingUp:
		lookupGeneric(r, third, s.blend)
	case inStrips:
		drawInStrips(s, r)
	case stencilling:
		stencilGeneric(s, r, third)
	case softening:
		softGeneric(s, r, third)
	case expanding:
		expandGeneric(s, r)
	case remaps:
		drawWords[[remaps]byte](s, r)
	case blends:
		drawWords[[blends]byte](s, r)
	case remaps | blends:
		drawWords[[remaps | blends]byte](s, r)
	case blendsLive:
		drawWords[[blendsLive]byte](s, r)
	case remaps | blendsLive:
		drawWords[[remaps | blendsLive]byte](s, r)
	case narrow:
		drawWords[[narrow]byte](s, r)
	case narrow | remaps:
		drawWords[[narrow | remaps]byte](s, r)
	case narrow | blends:
		drawWords[[narrow | blends]byte](s, r)
	case narrow | remaps | blends:
		drawWords[[narrow | remaps | blends]byte](s, r)
	case narrow | blendsLive:
		drawWords[[narrow | blendsLive]byte](s, r)
	case narrow | remaps | blendsLive:
		drawWords[[narrow | remaps | blendsLive]byte](s, r)
	case tiny:
		drawPixels[[tiny]byte](s, r)
	case tiny | remaps:
		drawPixels[[tiny | remaps]byte](s, r)
	case tiny | blends:
		drawPixels[[tiny | blends]byte](s, r)
	case tiny | remaps | blends:
		drawPixels[[tiny | remaps | blends]byte](s, r)
	case tiny | blendsLive:
		drawPixels[[tiny | blendsLive]byte](s, r)
	case tiny | remaps | blendsLive:
		drawPixels[[tiny | remaps | blendsLive]byte](s, r)
	}
}

// blendTable returns the first byte of the blend table, or nil.
func (s *style) blendTable() unsafe.Pointer {
	if s.op.Kind() == op.Copy {
		return nil
	}
	return planeOf(s.blend.rows, 0).at
}

func (s *style) activeRemap() *[256]uint8 {
	if s.op.Has(op.Remap) {
		return s.remap
	}
	return nil
}

// orNone returns the transparent index, or 256.
func (k Key) orNone() int {
	if k.enabled == 0 {
		return 256
	}
	return int(k.index)
}
