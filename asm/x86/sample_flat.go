package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// flatSpan is op.SampleFlat on AVX-512, where a row of the source is one vector.
// It permutes every row for each 64 pixels. That takes 64 loads, as reading the
// pixels one by one does, but no offset has to leave the vectors.
type flatSpan struct{}

func (flatSpan) Outline() kernel.Outline {
	return kernel.Outline{Argument: "span", Lanes: op.FlatSide, Widths: kernel.Any}
}

func (flatSpan) Emit(k *kernel.Kernel) {
	const side = op.FlatSide
	e, u, v := emitterOf(k), k.NewOrbit("u"), k.NewOrbit("v")
	thirdBytes := e.constant(func(i int) int { return 4*i + 2 })
	wholes := func(next func() machine.Vec) vec {
		half := func() vec {
			first := vecOf(next())
			e.VPERMT2B(vecOf(next()), thirdBytes, first)
			return first
		}
		return e.binary(e.inserter(side), half(), imm(1), sized(half(), side/2))
	}
	src := mem(machine.At(k.Int(k.Arg("src").Field("plane", "at"))))
	sample := func() machine.Vec {
		columns, rows := wholes(u), wholes(v)
		// VPERMT2B reads two rows, and bit 6 of its index chooses between them.
		inPair := e.or(columns, e.and(e.shift(rows, 6), e.splat(side)))
		hasBit := map[int]mask{}
		for bit := 2; bit < side; bit *= 2 {
			hasBit[bit] = e.K()
			e.VPTESTMB(e.splatData(byte(bit)), rows, hasBit[bit])
		}
		var among func(from operand.Mem, n int) vec
		among = func(from operand.Mem, n int) vec {
			if n == 2 {
				pixels := e.load(from, side)
				e.VPERMT2B(from.Offset(side), inPair, pixels)
				return pixels
			}
			upper, lower := among(from, n/2), among(from.Offset(n/2*side), n/2)
			e.VMOVDQU8(lower, hasBit[n/2], upper)
			return upper
		}
		return asVec(among(src, side))
	}

	step, dst, left := k.Step(k), k.Int(k.Arg("dst").Field("plane", "at")), k.Int(k.Arg("count"))
	k.Loop("window", func() machine.Condition {
		width := k.Int(machine.Const(side))
		k.SetIf(left.Is(machine.Less, width), width, left)
		w := k.NewMaskedWindow(side, width).Over(kernel.Place{Dst: machine.At(dst)})
		w.LoadSource = sample
		step.Run(w)()
		k.AddInt(dst, machine.Const(side))
		k.SubInt(left, width)
		return left.Is(machine.NotEqual, machine.Const(0))
	})
}
