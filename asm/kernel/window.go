package kernel

import (
	"slices"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// A Place is the address of one piece of a window, in each plane.
type Place struct{ Dst, Src, Third machine.Addr }

// A Window is where one vector's pixels lie in memory: in one piece, or in
// several of one size.
type Window struct {
	Places []Place
	Piece  int          // pixels in each place
	Inside machine.Mask // the lanes within the row, if not all are
	// LoadSource, if not nil, stands in for reading the source at Places.
	LoadSource func() machine.Vec

	k       *Kernel
	reverse func(machine.Vec) machine.Vec // nil unless the kernel flips
}

// NewWindow emits the set-up for windows made of pieces of the given size.
func (k *Kernel) NewWindow(piece int) Window {
	w := Window{k: k, Piece: piece}
	if k.Flips() {
		w.reverse = k.NewReverser(piece)
	} else if k.Op.Has(op.Stamps) {
		w.reverse = func(v machine.Vec) machine.Vec { return k.Shuffle(v, k.stampOrder) }
	}
	return w
}

// NewMaskedWindow emits the set-up for windows of one piece, of which only the
// first width pixels exist.
func (k *Kernel) NewMaskedWindow(piece int, width machine.Int) Window {
	w := Window{k: k, Piece: piece, Inside: k.Masks().First(width)}
	if k.Flips() {
		w.reverse = k.Masks().NewRowReverser(width)
	}
	return w
}

// Over returns w with more pieces.
func (w Window) Over(places ...Place) Window {
	w.Places = slices.Concat(w.Places, places)
	return w
}

// Source loads the source pixels, in the destination's order.
func (w Window) Source() machine.Vec {
	if w.LoadSource != nil {
		return w.flipped(w.LoadSource())
	}
	return w.flipped(w.load(w.addresses(func(p Place) machine.Addr { return p.Src })))
}

// Third loads the pixels of the third plane, in the destination's order.
func (w Window) Third() machine.Vec {
	return w.flipped(w.load(w.addresses(func(p Place) machine.Addr { return p.Third })))
}

// Destination loads the destination's indices.
func (w Window) Destination() machine.Vec { return w.load(w.destinations()) }

// Put stores the destination's indices. On a machine with masks it can store
// only some, which must lie inside the window.
func (w Window) Put(v machine.Vec, only machine.Mask) { w.PutColours(0, v, only) }

// Parts returns how many vectors the window's colours fill.
func (w Window) Parts() int { return w.Piece * w.k.Op.PixelSize() / w.partSize() }

// Colours loads one of those vectors.
func (w Window) Colours(part int) machine.Vec {
	return w.k.Load(w.partSize(), w.Places[0].Dst.Plus(part*w.partSize()))
}

// PutColours is Put for one of those vectors.
func (w Window) PutColours(part int, v machine.Vec, only machine.Mask) {
	size, pixelSize, to := w.partSize(), w.k.Op.PixelSize(), w.destinations()
	to[0] = to[0].Plus(part * size)
	if only == (machine.Mask{}) {
		only = w.Inside
	}
	if only == (machine.Mask{}) {
		w.k.Store(v, size, to...)
	} else {
		w.k.Masks().StoreOnly(only, part*size/pixelSize, pixelSize, v, size, to[0])
	}
}

// narrowestRegister is the size of a vector register, however few lanes are in use.
const narrowestRegister = 16

func (w Window) partSize() int {
	return min(max(w.k.Lanes(), narrowestRegister), w.Piece*w.k.Op.PixelSize())
}

func (w Window) destinations() []machine.Addr {
	return w.addresses(func(p Place) machine.Addr { return p.Dst })
}

func (w Window) addresses(plane func(Place) machine.Addr) (pieces []machine.Addr) {
	for _, p := range w.Places {
		pieces = append(pieces, plane(p))
	}
	return pieces
}

func (w Window) load(pieces []machine.Addr) machine.Vec {
	if w.Inside != (machine.Mask{}) {
		return w.k.Masks().LoadOnly(w.Inside, w.Piece, pieces[0])
	}
	return w.k.Load(w.Piece, pieces...)
}

func (w Window) flipped(v machine.Vec) machine.Vec {
	if w.reverse == nil {
		return v
	}
	return w.reverse(v)
}
