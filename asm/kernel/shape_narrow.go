package kernel

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
)

// The shapes for rows that fit one vector.

// Exact is for rows of just this many pixels: one vector each.
type Exact int

// Outline implements [Shape].
func (n Exact) Outline() Outline {
	return Outline{fmt.Sprint("Exact", int(n)), "job", int(n), Widths{int(n), int(n)}}
}

// Emit implements [Shape].
func (n Exact) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		w := k.NewWindow(int(n)).Over(r.start())
		r.each(func() { s.Run(w)() })
	})
}

// Halves is for rows that fill at least half of a vector of this many lanes.
// It puts the two ends of a row side by side in one vector. Pixels that lie in
// both are loaded before either is stored, so they get the same result twice.
type Halves int

// Outline implements [Shape].
func (n Halves) Outline() Outline {
	return Outline{fmt.Sprint("Halves", int(n)), "job", int(n), Widths{int(n) / 2, int(n)}}
}

// Emit implements [Shape].
func (n Halves) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		half := int(n) / 2
		left, right := column{}, column{k.Int(r.Width()), -half}
		w := k.NewWindow(half)
		if k.Flips() {
			w = w.Over(r.place(left, right), r.place(right, left))
		} else {
			w = w.Over(r.place(left, left), r.place(right, right))
		}
		r.each(func() { s.Run(w)() })
	})
}

// Stacked is for rows of just half a vector of this many lanes: two rows each.
type Stacked int

// Outline implements [Shape].
func (n Stacked) Outline() Outline {
	return Outline{fmt.Sprint("Stacked", int(n)), "job", int(n), Widths{int(n) / 2, int(n) / 2}}
}

// Emit implements [Shape].
func (n Stacked) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		dstStride, srcStride, left := k.Int(r.Stride("dst")), k.Int(r.Stride("src")), k.Int(r.Height())
		dst, src := machine.At(r.Dst), machine.At(r.Src)
		w := k.NewWindow(int(n)/2).Over(r.start(), Place{Dst: dst.Indexed(dstStride, 1), Src: src.Indexed(srcStride, 1)})
		k.SubInt(left, machine.Const(2))
		k.Loop("odd", func() machine.Condition {
			k.If("even", left.Is(machine.Less, machine.Const(0)), func() { // a last row on its own is stacked on itself
				k.Set(dstStride, machine.Const(0))
				k.Set(srcStride, machine.Const(0))
			})
			k.Loop("pair", func() machine.Condition {
				s.Run(w)()
				k.SetAddress(r.Dst, dst.Indexed(dstStride, 2))
				k.SetAddress(r.Src, src.Indexed(srcStride, 2))
				k.SubInt(left, machine.Const(2))
				return left.Is(machine.AtLeast, machine.Const(0))
			})
			return left.Is(machine.Equal, machine.Const(-1))
		})
	})
}

// Masked is for rows of up to Width pixels, on a machine with masks: one vector
// each. A narrow access crosses fewer cache lines than a wide one with the same mask.
type Masked struct {
	Lanes, Width int
	Prefetch     Prefetch
}

// Outline implements [Shape].
func (m Masked) Outline() Outline {
	return Outline{fmt.Sprint("Masked", m.Width), "job", m.Lanes, Widths{1, m.Width}}
}

// Emit implements [Shape].
func (m Masked) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		w := k.NewMaskedWindow(m.Width, k.Int(r.Width())).Over(r.start())
		m.Prefetch.start(r)
		r.each(func() {
			m.Prefetch.advance(w)
			s.Run(w)()
		})
	})
}
