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
	return Outline{Name: fmt.Sprint("Exact", int(n)), Argument: "job", Lanes: int(n), Widths: Widths{int(n), int(n)}}
}

// Emit implements [Shape].
func (n Exact) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		w := k.NewWindow(int(n)).Over(r.start())
		r.each(func() { s.Run(w)() })
	})
}

// Unrolled is for rows of just Width pixels, one vector each, with eight rows in
// a turn. It suits cheap steps, for which the loop is much of the work.
type Unrolled struct {
	Lanes, Width int
	Masked       bool // Lanes is more than Width
}

// Outline implements [Shape].
func (u Unrolled) Outline() Outline {
	return Outline{Name: fmt.Sprint("Unrolled", u.Width), Argument: "job", Lanes: u.Lanes, Widths: Widths{u.Width, u.Width}, StacksRows: true}
}

// Emit implements [Shape].
func (u Unrolled) Emit(k *Kernel) {
	const rows = 8
	var inside machine.Mask
	if u.Masked {
		inside = k.Masks().First(k.Int(machine.Const(u.Width)))
	}
	k.EachRect(func(r *Rows, s Step) {
		w, left := k.NewWindow(u.Width).Over(r.start()), k.Int(r.Height)
		// Only the store needs the mask, and a narrow load crosses fewer cache lines.
		w.Inside, w.LoadSource = inside, func() machine.Vec { return k.Load(u.Width, machine.At(r.Src)) }
		dstStride, srcStride := k.Int(r.DstStride), k.Int(r.SrcStride)
		k.unrolled(left, rows, func() {
			s.Run(w)()
			k.AddInt(r.Dst, dstStride)
			k.AddInt(r.Src, srcStride)
		})
	})
}

// unrolled emits a body that runs as often as a positive counter says, several times in a turn while it can.
func (k *Kernel) unrolled(left machine.Int, times int, body func()) {
	enough := left.Is(machine.AtLeast, machine.Const(times))
	k.If("few", enough, func() {
		k.Loop("rows", func() machine.Condition {
			for range times {
				body()
			}
			k.SubInt(left, machine.Const(times))
			return enough
		})
	})
	k.If("done", left.Is(machine.NotEqual, machine.Const(0)), func() { machine.Times(k, "row", left, body) })
}

// Halves is for rows that fill at least half of a vector of this many lanes.
// It puts the two ends of a row side by side in one vector. Pixels that lie in
// both are loaded before either is stored, so they get the same result twice.
type Halves int

// Outline implements [Shape].
func (n Halves) Outline() Outline {
	return Outline{Name: fmt.Sprint("Halves", int(n)), Argument: "job", Lanes: int(n), Widths: Widths{int(n) / 2, int(n)}, Pieces: true}
}

// Emit implements [Shape].
func (n Halves) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		half := int(n) / 2
		left, right := column{}, column{k.Int(r.Width), -half}
		w := k.NewWindow(half)
		if k.Flips() {
			w = w.Over(r.place(left, right), r.place(right, left))
		} else {
			w = w.Over(r.place(left, left), r.place(right, right))
		}
		r.each(func() { s.Run(w)() })
	})
}

// Stacked is for rows of just Width pixels: 2 or 4 Rows share a vector.
type Stacked struct{ Lanes, Width, Rows int }

// Outline implements [Shape].
func (st Stacked) Outline() Outline {
	return Outline{Name: fmt.Sprint("Stacked", st.Width), Argument: "job", Lanes: st.Lanes, Widths: Widths{st.Width, st.Width}, Pieces: true, StacksRows: true}
}

// Emit implements [Shape].
func (st Stacked) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		// Each plane has one or two pairs of rows.
		type pairs struct{ upper, lower, stride machine.Int }
		planes := [...]pairs{{upper: r.Dst, stride: k.Int(r.DstStride)}, {upper: r.Src, stride: k.Int(r.SrcStride)}}
		w, left := k.NewWindow(st.Width), k.Int(r.Height)
		fewerThan := func(rows int) machine.Condition { return left.Is(machine.Less, machine.Const(rows)) }
		k.Loop("rows", func() machine.Condition {
			var rows [2][]machine.Addr
			for i := range planes {
				p := &planes[i]
				rows[i] = []machine.Addr{machine.At(p.upper), machine.At(p.upper).Indexed(p.stride, 1)}
				if st.Rows > 2 {
					p.lower = k.AddressOf(machine.At(p.upper).Indexed(p.stride, 2))
					rows[i] = append(rows[i], machine.At(p.lower), machine.At(p.lower).Indexed(p.stride, 1))
				}
			}
			// In place of rows past the end, others get the same result twice.
			k.If("full", fewerThan(st.Rows), func() {
				for _, p := range planes {
					if st.Rows > 2 {
						k.SubInt(p.lower, p.stride)
						k.SetIf(fewerThan(3), p.lower, p.upper)
					}
					k.SetIf(fewerThan(2), p.stride, k.Int(machine.Const(0)))
				}
			})
			for row := range st.Rows {
				w = w.Over(Place{Dst: rows[0][row], Src: rows[1][row]})
			}
			s.Run(w)()
			for _, p := range planes {
				k.SetAddress(p.upper, machine.At(p.upper).Indexed(p.stride, st.Rows))
			}
			k.SubInt(left, machine.Const(st.Rows))
			return fewerThan(1).Not()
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
	return Outline{Name: fmt.Sprint("Masked", m.Width), Argument: "job", Lanes: m.Lanes, Widths: Widths{1, m.Width}}
}

// Emit implements [Shape].
func (m Masked) Emit(k *Kernel) {
	k.EachRect(func(r *Rows, s Step) {
		w := k.NewMaskedWindow(m.Width, k.Int(r.Width)).Over(r.start())
		m.Prefetch.start(r)
		r.each(func() {
			m.Prefetch.advance(w)
			s.Run(w)()
		})
	})
}
