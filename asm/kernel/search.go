package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Search is the nearest-colour kernel, with vectors of this many lanes. It has
// no step. The root package's type search describes its argument.
//
// It gives each 32-bit word a query of its own and walks the palette, so that
// no lanes need to be compared with each other.
type Search int

// Outline implements [Shape].
func (n Search) Outline() Outline { return Outline{Argument: "search", Lanes: int(n), Widths: Any} }

// queries is one vector of them.
type queries struct{ redBlue, greenAlpha, best, second machine.Vec }

// Emit implements [Shape].
func (n Search) Emit(k *Kernel) {
	const termSize = 16
	lanes, runnerUp := int(n), k.Op == op.SearchBestTwo
	keep := k.Constant(func(i int) int {
		if runnerUp {
			return -min(i%4, 1) // all of a score but its index
		}
		return i%2 - 1 // a pixel's red and blue
	})
	end, offset := k.Int(k.Arg("count")), k.Int(machine.Const(0))
	column := func(name string, u int) machine.Addr { return k.Arg(name).Indexed(offset, 4).Plus(u * lanes) }

	k.Loop("queries", func() machine.Condition {
		var turn [2]queries
		for u := range turn {
			q := &turn[u]
			q.best = k.Splat(0x7f)
			if runnerUp {
				q.redBlue, q.greenAlpha, q.second = k.Load(lanes, column("redBlue", u)), k.Load(lanes, column("greenAlpha", u)), k.Splat(0x7f)
			} else {
				rgba := k.Load(lanes, column("rgba", u))
				q.redBlue, q.greenAlpha = k.Shift16(k.And(rgba, keep), 7), k.Shift16(k.Shift16(rgba, -8), 7)
			}
		}
		term, remaining := k.Int(k.Arg("terms")), k.Int(k.Arg("terms").Len())
		k.AlignLoop()
		machine.Times(k, "entry", remaining, func() {
			weight := func(name string) machine.Vec { return k.Repeat(4, machine.At(term).Field("term", name)) }
			redBlue, greenAlpha, bias := weight("redBlue"), weight("greenAlpha"), weight("bias")
			for _, q := range turn {
				score := k.Add32(k.DotPairs(q.redBlue, redBlue), k.DotPairs(q.greenAlpha, greenAlpha))
				if runnerUp {
					score = k.And(score, keep)
				}
				score = k.Add32(score, bias)
				if runnerUp {
					k.KeepLeast32(q.second, k.Max32(score, q.best))
				}
				k.KeepLeast32(q.best, score)
			}
			k.AddInt(term, machine.Const(termSize))
		})
		for u, q := range turn {
			k.Store(q.best, lanes, column("best", u))
			if runnerUp {
				k.Store(q.second, lanes, column("second", u))
			}
		}
		k.AddInt(offset, machine.Const(len(turn)*lanes/4))
		return offset.Is(machine.Below, end)
	})
}
