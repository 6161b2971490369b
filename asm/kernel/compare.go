package kernel

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Compare is the kernel that finds where a band of two frames differs, with
// vectors of this many lanes. It has no step. The root package's type comparison
// describes its argument.
type Compare int

// Outline implements [Shape].
func (n Compare) Outline() Outline {
	return Outline{Name: fmt.Sprint(int(n)), Argument: "comparison", Lanes: int(n), Widths: From(op.CompareWidth)}
}

// Emit implements [Shape].
func (n Compare) Emit(k *Kernel) {
	lanes, allRows := int(n), k.Repeat(1, k.Arg("allRows"))
	beforeStride, afterStride := k.Int(k.Arg("before").Field("plane", "stride")), k.Int(k.Arg("after").Field("plane", "stride"))
	x, last, word := k.Int(machine.Const(0)), k.Int(k.Arg("width")), k.AddressOf(k.Arg("unchanged"))
	k.SubInt(last, machine.Const(op.CompareWidth))
	k.Loop("columns", func() machine.Condition {
		k.SetIf(last.Is(machine.Less, x), x, last)
		before, after := k.Int(k.Arg("before").Field("plane", "at")), k.Int(k.Arg("after").Field("plane", "at"))
		k.AddInt(before, x)
		k.AddInt(after, x)
		equalRows := make([]machine.Vec, op.CompareWidth/lanes)
		for i := range equalRows {
			equalRows[i] = k.Variable()
			k.Assign(equalRows[i], k.Splat(0))
		}
		row := func() {
			// An average with 0 or 0xff shifts a bit in at the top. None falls out within eight rows.
			for i, rows := range equalRows {
				equal := k.Equal(k.Load(lanes, machine.At(before).Plus(i*lanes)), k.Load(lanes, machine.At(after).Plus(i*lanes)))
				k.Assign(rows, k.Average(rows, equal))
			}
			k.AddInt(before, beforeStride)
			k.AddInt(after, afterStride)
		}
		// With loads of its own, each row is a stream that the CPU can prefetch.
		height := k.Int(k.Arg("height"))
		k.IfElse("short", height.Is(machine.Equal, machine.Const(op.CompareRows)), func() {
			for range op.CompareRows {
				row()
			}
		}, func() { machine.Times(k, "row", height, row) })

		unchanged := k.Int(machine.Const(0))
		for i, rows := range equalRows {
			k.Store(k.Xor(rows, allRows), lanes, k.Arg("rows").Indexed(x, 1).Plus(i*lanes))
			some := k.TopBits(k.Equal(rows, allRows))
			if i > 0 {
				k.ShiftInt(some, i*lanes)
			}
			k.AddInt(unchanged, some)
		}
		k.StoreInt(unchanged, machine.At(word))
		k.AddInt(word, machine.Const(8))
		k.AddInt(x, machine.Const(op.CompareWidth))
		return x.Is(machine.Less, k.Arg("width"))
	})
}
