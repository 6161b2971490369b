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

// A variant is the choices that a kernel makes when it is compiled.
type variant uintptr

const (
	remaps     variant = 1 << iota // it applies the style's remap
	blends                         // then a blend of 256×256
	blendsLive                     // or a live one
	narrow                         // its rows have 4 to 7 pixels
	tiny                           // or 1 to 3
)

// variantOf returns V's size. Go compiles a function again for each size of
// array that it is instantiated with, so tests of the result cost nothing.
func variantOf[V any](v *V) variant { return variant(unsafe.Sizeof(*v)) }

// suitsGeneric reports whether a job of a size would go straight to runGeneric,
// given that its tier has no kernel for it. Small calls then skip the job.
func (s *style) suitsGeneric(width, height int) bool {
	return width*height <= maxPiece && !s.op.Has(op.LateKey) && s.op.Kind() != op.Tint && s.op.Kind() != op.Shade
}

// runGeneric applies s to a rectangle. Only some operations read the third plane.
func (s *style) runGeneric(r *rect, third *plane) {
	switch {
	case s.op == op.Copy:
		copyGeneric(r)
	case s.op == op.Fill:
		fillGeneric(r, s.index)
	case s.op == op.Remap && r.width >= 8:
		remapGeneric(r, s.remap)
	case s.op.Kind() >= op.Stencil:
		s.runOther(r, third)
	case s.op&op.Modifiers == 0 && r.width >= 8 && s.blend.live == nil:
		lookupGeneric(r, &r.dst, s.blendTable())
	case s.op&^(op.Keyed|op.Flip) == op.Copy && r.width >= 8:
		copyWords(s, r)
	case r.width > 8 && r.width%8 != 0:
		drawInStrips(s, r)
	default:
		var v variant
		if s.op.Has(op.Remap) {
			v = remaps
		}
		if s.op.Kind() != op.Copy {
			v |= blends
		}
		if s.op.Kind() >= op.Live {
			v ^= blends | blendsLive
		}
		if r.width < 8 {
			v |= narrow
		}
		if r.width < 4 {
			v ^= narrow | tiny
		}
		switch v {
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
}

func (s *style) runOther(r *rect, third *plane) {
	switch s.op.Kind() {
	case op.Stencil:
		stencilGeneric(s, r, third)
	case op.Soft, op.SoftFill, op.SoftDefault, op.SoftFillDefault:
		softGeneric(s, r, third)
	case op.Lookup:
		lookupGeneric(r, third, s.blendTable())
	default:
		expandGeneric(s, r)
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
