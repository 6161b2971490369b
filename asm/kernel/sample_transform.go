package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Transform is the kernel that copies indices through a matrix, with vectors of
// this many lanes. It has no step. The root package's type tracing describes its argument.
//
// It goes down narrow columns, and finds the source's edges in its vectors. So
// a rotated sprite has a few long loops, and not a short one for every row.
type Transform int

// Outline implements [Shape].
func (n Transform) Outline() Outline {
	return Outline{Argument: "tracing", Lanes: int(n), Widths: Any, Pieces: true}
}

// spots is a point of the source in each 32-bit word, as the root package's
// type spot has one.
type spots struct{ u, v, whole machine.Vec }

// Emit implements [Shape].
func (n Transform) Emit(k *Kernel) {
	const spotSize = 12
	width := op.TransformColumn(int(n))
	load := func(from machine.Addr) spots {
		return spots{k.Repeat(4, from.Field("spot", "u")), k.Repeat(4, from.Field("spot", "v")), k.Repeat(4, from.Field("spot", "whole"))}
	}
	keep := func(v machine.Vec) func() machine.Vec {
		if k.Lanes() == narrowestRegister { // a window's four vectors leave too few registers
			return k.onStack(v)
		}
		return func() machine.Vec { return v }
	}
	oneRow := keep(k.words(func(int) int { return 1 << 16 }))
	// The fractions of at have their top bits inverted, so that signed words order them.
	advance := func(at, by spots) {
		carry := func(fraction, by machine.Vec) machine.Vec {
			sum := k.Add32(fraction, by)
			wrapped := k.Greater32(fraction, sum)
			k.Assign(fraction, sum)
			return wrapped
		}
		whole := k.Sub32(k.Add32(at.whole, by.whole), carry(at.u, by.u))
		k.Assign(at.whole, k.Add32(whole, k.And(carry(at.v, by.v), oneRow())))
	}
	topBit := func(int) int { return -1 << 31 }
	first := spots{k.words(topBit), k.words(topBit), k.Splat(0)}
	for bit, i := 1, 0; bit < k.Lanes()/4; bit, i = 2*bit, i+1 {
		has, by := k.wordsWith(bit), load(k.Arg("steps").Plus(spotSize*i))
		advance(first, spots{k.And(by.u, has), k.And(by.v, has), k.And(by.whole, has)})
	}
	firstU, firstV, firstWhole := k.onStack(first.u), k.onStack(first.v), k.onStack(first.whole)

	step, last, weights := load(k.Arg("down")), keep(k.Repeat(4, k.Arg("last"))), keep(k.Repeat(4, k.Arg("weights")))
	stepWhole := keep(step.whole)
	src, stride, column := k.Int(k.Arg("src").Field("plane", "at")), k.Int(k.Arg("dst").Field("plane", "stride")), k.AddressOf(k.Arg("columns"))
	field := func(name string) machine.Addr { return machine.At(column).Field("tracedColumn", name) }
	machine.Times(k, "column", k.Int(k.Arg("count")), func() {
		at := spots{firstU(), firstV(), firstWhole()}
		advance(at, load(field("start")))
		dst := k.Int(field("dst"))
		k.AddInt(dst, k.Arg("dst").Field("plane", "at"))
		machine.Times(k, "window", k.Int(field("windows")), func() {
			var beyond []machine.Vec
			pixels := k.Gather(src, func() machine.Vec {
				excess := k.Excess16(at.whole, last()) // a negative coordinate counts as a large one
				offsets := k.DotPairs(k.Sub32(at.whole, excess), weights())
				beyond = append(beyond, excess)
				advance(at, spots{step.u, step.v, stepWhole()})
				return offsets
			})
			shown := k.Equal(k.Narrow32(beyond), k.Splat(0))
			if k.Op.Has(op.Keyed) {
				shown = k.AndNot(shown, k.NewKeyTest().Hidden(pixels))
			}
			rows := []machine.Addr{machine.At(dst), machine.At(dst).Indexed(stride, 1)}
			if op.SampleWindow/width > len(rows) {
				third := machine.At(k.AddressOf(machine.At(dst).Indexed(stride, 2)))
				rows = append(rows, third, third.Indexed(stride, 1))
			}
			k.Store(k.Select(shown, pixels, k.Load(width, rows...)), width, rows...)
			k.SetAddress(dst, machine.At(dst).Indexed(stride, len(rows)))
		})
		k.SetAddress(column, field("_size"))
	})
}

// onStack stores a vector, and returns what loads it.
func (k *Kernel) onStack(v machine.Vec) func() machine.Vec {
	local := k.Local(k.Lanes())
	k.Store(v, k.Lanes(), local)
	return func() machine.Vec { return k.Load(k.Lanes(), local) }
}
