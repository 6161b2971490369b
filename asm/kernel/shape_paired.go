package kernel

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
)

// Paired is [Halves] with two rows in a vector of this many lanes. It suits
// steps with a third plane that take long, however few lanes are in use.
type Paired int

// Outline implements [Shape].
func (n Paired) Outline() Outline {
	return Outline{Name: fmt.Sprint("Paired", int(n)), Argument: "job", Lanes: int(n), Widths: Widths{int(n) / 4, int(n) / 2}, Pieces: true}
}

// Emit implements [Shape].
func (n Paired) Emit(k *Kernel) {
	k.EachRect(func(upper *Rows, s Step) {
		piece := int(n) / 4
		w, left := k.NewWindow(piece), k.Int(upper.Height)
		to := []column{{}, {k.Int(upper.Width), -piece}}
		from := to
		if k.Flips() {
			from = []column{to[1], to[0]}
		}
		k.Loop("rows", func() machine.Condition {
			// An odd last row is paired with itself, and gets the same result twice.
			lower := &Rows{Kernel: k, Dst: k.Int(upper.Dst), Src: k.Int(upper.Src), Third: k.Int(upper.Third), DstStride: upper.DstStride, SrcStride: upper.SrcStride}
			k.If("last", left.Is(machine.NotEqual, machine.Const(1)), lower.next)
			for _, row := range []*Rows{upper, lower} {
				w = w.Over(row.place(to[0], from[0]), row.place(to[1], from[1]))
			}
			s.Run(w)()
			upper.next()
			upper.next()
			k.SubInt(left, machine.Const(2))
			return left.Is(machine.AtLeast, machine.Const(1))
		})
	})
}
