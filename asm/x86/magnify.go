package x86

import (
	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// magnified is the shape of AVX-512's scaled expansion. It leaves what it can to
// kernel.Magnify. With a key, narrow rows or a large scale, it spreads indices
// across a vector before the lookup, and stores the colours to every row that
// repeats them. The root package's type magnification describes its argument.
type magnified struct{}

func (magnified) Outline() kernel.Outline {
	return kernel.Outline{Argument: "magnification", Lanes: 64, Widths: kernel.Any}
}

func (magnified) Emit(k *kernel.Kernel) {
	const lanes = 64
	e, step := emitterOf(k), k.Step(k)
	if !k.Op.Has(op.Keyed) { // spreading colours takes fewer lookups, and no masks
		k.If("narrow", k.Int(k.Arg("rect").Field("rect", "width")).Is(machine.AtLeast, machine.Const(lanes)), func() {
			k.If("large", k.Int(k.Arg("scale")).Is(machine.Less, machine.Const(op.MaxSmallScale+1)), func() {
				kernel.Magnify(lanes).EmitWith(k, step)
				k.Return()
			})
		})
	}
	rect := func(name string) machine.Addr { return k.Arg("rect").Field("rect", name) }
	dstStride := rect("dst").Field("plane", "stride")
	dstRow, srcRow := k.Int(rect("dst").Field("plane", "at")), k.Int(rect("src").Field("plane", "at"))
	ramp, scale := k.Int(k.Arg("ramp")), k.Int(k.Arg("scale"))

	machine.Times(k, "row", k.Int(rect("height")), func() {
		// left counts destination pixels, and unread source pixels. The vector
		// starts phase pixels into a source pixel.
		dst, left, unread := k.Int(dstRow), k.Int(rect("width")), k.Int(rect("width"))
		k.MulInt(left, scale)
		phase := k.Int(machine.Const(0))
		byPhase := func(name string) machine.Addr { return machine.At(ramp).Field("ramp", name).Indexed(phase, 1) }

		vector := func(inside machine.Mask) {
			to := asInt(e.GP64())
			w := k.NewWindow(lanes).Over(kernel.Place{Dst: machine.At(to)})
			w.Inside = inside
			w.LoadSource = func() machine.Vec {
				from := k.Int(machine.Const(lanes))
				e.CMPQ(gp(unread), gp(from))
				e.CMOVQLT(gp(unread), gp(from))
				readable := k.Masks().First(from)
				k.Set(from, rect("width"))
				k.SubInt(from, unread)
				pixels := k.Masks().LoadOnly(readable, lanes, machine.At(srcRow).Indexed(from, 1))
				return asVec(e.binary("PERMB", vecOf(k.Load(lanes, byPhase("sources"))), vecOf(pixels)))
			}
			store := step.Run(w)
			k.Set(to, dst)
			machine.Times(k, "repeat", k.Int(scale), func() {
				store()
				k.AddInt(to, dstStride)
			})
		}

		head, tail := e.newLabel("vector"), e.newLabel("tail")
		e.CMPQ(gp(left), imm(lanes))
		e.JLE(tail)
		e.place(head)
		vector(machine.Mask{})
		k.SubInt(unread, k.LoadInt(byPhase("sources").Plus(lanes), 1))
		e.MOVBLZX(mem(byPhase("nextPhase")), gp(phase).As32())
		k.AddInt(dst, machine.Const(lanes*k.Op.PixelSize()))
		k.SubInt(left, machine.Const(lanes))
		e.CMPQ(gp(left), imm(lanes))
		e.JG(head)
		e.place(tail)
		vector(k.Masks().First(left))

		band := k.Int(dstStride)
		k.MulInt(band, scale)
		k.AddInt(dstRow, band)
		k.AddInt(srcRow, rect("src").Field("plane", "stride"))
	})
}
