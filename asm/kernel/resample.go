package kernel

import (
	"github.com/blit8/blit8/asm/machine"
)

// Resample is the kernel that magnifies rows of colours, with vectors of this many lanes.
// It has no step. The root package's type resampling describes its argument.
//
// It makes each vector with one shuffle, and stores it to every row that
// repeats it while it is still in a register.
type Resample int

// Outline implements [Shape].
func (n Resample) Outline() Outline {
	return Outline{Argument: "resampling", Lanes: int(n), Widths: Any}
}

// Emit implements [Shape].
func (n Resample) Emit(k *Kernel) {
	const columnSize, rowSize = 8, 8
	lanes := int(n)
	dst, stride := k.Int(k.Arg("dst").Field("plane", "at")), k.Int(k.Arg("dst").Field("plane", "stride"))
	row, controls := k.Int(k.Arg("rows")), k.Int(k.Arg("controls"))
	machine.Times(k, "row", k.Int(k.Arg("rows").Len()), func() {
		src, column := k.Int(k.Arg("src").Field("plane", "at")), k.Int(k.Arg("columns"))
		k.AddInt(src, machine.At(row))
		offset := func(base machine.Int, name string, size int) machine.Addr {
			return machine.At(base).Indexed(k.LoadInt(machine.At(column).Field("column", name), size), 1)
		}
		machine.Times(k, "column", k.Int(k.Arg("columns").Len()), func() {
			v := k.Pick(offset(src, "src", 4), narrowestRegister, k.Load(lanes, offset(controls, "control", 2)))
			first := offset(dst, "dst", 2)
			to := first.Index
			k.SetAddress(to, first)
			machine.Times(k, "repeat", k.Int(k.Arg("repeat")), func() {
				k.Store(v, lanes, machine.At(to))
				k.AddInt(to, stride)
			})
			k.AddInt(column, machine.Const(columnSize))
		})
		band := k.Int(k.Arg("repeat"))
		k.MulInt(band, stride)
		k.AddInt(dst, band)
		k.AddInt(row, machine.Const(rowSize))
	})
}
