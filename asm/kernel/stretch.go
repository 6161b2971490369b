package kernel

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Stretch is the kernel that stretches indices straight into the destination.
// It has no step. The root package's type stretching describes its argument.
//
// It goes down each column, because the shuffle then stays in a register, and a
// row costs little more than in a plain copy.
type Stretch struct {
	Column int // pixels across: 4, 8, 16 or 32
	Window int // for op.StretchWide, the size of a vector
}

// Outline implements [Shape].
func (s Stretch) Outline() Outline {
	return Outline{Name: fmt.Sprint(s.Column), Argument: "stretching", Lanes: max(s.Column, s.Window, narrowestRegister), Widths: From(s.Column)}
}

// Emit implements [Shape].
func (s Stretch) Emit(k *Kernel) {
	const fractionBits = 32
	key, window := k.NewKeyTest(), k.NewWindow(s.Column)
	if k.Masks() != nil && k.Op.Has(op.Keyed) { // the key must not show lanes beyond the column
		window = k.NewMaskedWindow(s.Column, k.Int(machine.Const(s.Column)))
	}
	dstStride, srcStride := k.Int(k.Arg("dst").Field("plane", "stride")), k.Int(k.Arg("src").Field("plane", "stride"))
	step, column := k.Int(k.Arg("down").Field("cursor", "step")), k.Int(k.Argument())
	k.SetAddress(column, k.Arg("columns"))
	field := func(name string) machine.Addr { return machine.At(column).Field("stretchColumn", name) }
	start := func(plane, offset string) machine.Addr {
		at := k.LoadInt(field(offset), 4)
		k.AddInt(at, k.Arg(plane).Field("plane", "at"))
		return machine.At(at)
	}
	machine.Times(k, "column", k.Int(k.Arg("columnCount")), func() {
		dst, low, high := start("dst", "dst"), start("src", "low"), machine.Addr{}
		if s.Window == 0 {
			high = start("src", "high")
		}
		control, y := k.Load(max(s.Column, narrowestRegister), field("control")), k.Int(k.Arg("down").Field("cursor", "at"))
		w := window.Over(Place{Dst: dst})
		machine.Times(k, "row", k.Int(k.Arg("height")), func() {
			row := k.Int(y)
			k.ShiftInt(row, -fractionBits)
			k.MulInt(row, srcStride)
			var v machine.Vec
			if s.Window == 0 {
				v = k.Shuffle(k.Load(k.Lanes()/2, low.Indexed(row, 1), high.Indexed(row, 1)), control)
			} else {
				v = k.Pick(low.Indexed(row, 1), s.Window, control)
			}
			if key.Selects() {
				v = k.Select(key.Hidden(v), w.Destination(), v)
			}
			w.Put(v, key.Shown(v, w))
			k.AddInt(dst.Base, dstStride)
			k.AddInt(y, step)
		})
		k.SetAddress(column, field("_size"))
	})
}
