package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// These shapes draw a row that is sampled from a source that repeats, with
// vectors of some number of lanes. The root package's type span describes their argument.

// SpanBytes stores each pixel on its own. It has no step, and takes a key, a remap and a blend.
type SpanBytes int

// Outline implements [Shape].
func (n SpanBytes) Outline() Outline {
	return Outline{Name: "Bytes", Argument: "span", Lanes: int(n), Widths: Any}
}

// Emit implements [Shape].
func (n SpanBytes) Emit(k *Kernel) {
	const turn = 8
	offsets, src, remap := k.newSpanOffsets(), k.Int(k.Arg("src").Field("plane", "at")), machine.Int{}
	if k.Op.Has(op.Remap) {
		remap = k.Table("remap")
	}
	dst, left := k.Int(k.Arg("dst").Field("plane", "at")), k.Int(k.Arg("count"))
	var key, rows machine.Int
	if k.Op.Kind() == op.SampleBlend || k.Op.Kind() == op.SampleMaskedBlend {
		rows = k.BlendField("rows")
	}
	if k.Op.Has(op.Keyed) {
		key = k.LoadInt(k.Mode("key").Field("Key", "index"), 1)
	}
	draw := func(x int, offset machine.Int) {
		index := k.LoadInt(machine.At(src).Indexed(offset, 1), 1)
		result, to := index, machine.At(dst).Plus(x)
		if k.Op.Has(op.Remap) {
			result = k.LoadInt(machine.At(remap).Indexed(index, 1), 1)
		}
		var under machine.Int
		if k.Op.Has(op.Keyed) || rows != (machine.Int{}) {
			under = k.LoadInt(to, 1)
		}
		if rows != (machine.Int{}) {
			row := k.Int(result)
			k.ShiftInt(row, 8)
			k.AddInt(row, rows)
			result = k.LoadInt(machine.At(row).Indexed(under, 1), 1)
		}
		if k.Op.Has(op.Keyed) {
			k.SetIf(index.Is(machine.Equal, key), result, under)
		}
		k.StoreByte(result, to)
	}
	hasTurn := left.Is(machine.AtLeast, machine.Const(turn))
	k.If("short", hasTurn, func() {
		k.Loop("turn", func() machine.Condition {
			for x := 0; x < turn; x += k.Lanes() / 4 {
				k.EachWord(offsets(), func(i int, offset machine.Int) { draw(x+i, offset) })
			}
			k.AddInt(dst, machine.Const(turn))
			k.SubInt(left, machine.Const(turn))
			return hasTurn
		})
	})
	k.If("tail", left.Is(machine.NotEqual, machine.Const(0)), func() {
		last := k.Local(4 * turn)
		for x := 0; x < 4*turn; x += k.Lanes() {
			k.Store(offsets(), k.Lanes(), last.Plus(x))
		}
		next := k.AddressOf(last)
		machine.Times(k, "pixel", left, func() {
			draw(0, k.LoadInt(machine.At(next), 4))
			k.AddInt(next, machine.Const(4))
			k.AddInt(dst, machine.Const(1))
		})
	})
}

// SpanWindows gathers pixels into vectors for a step. That must give the same
// pixels when it is done twice, because the last window steps back.
type SpanWindows int

// Outline implements [Shape].
func (n SpanWindows) Outline() Outline {
	return Outline{Name: "Windows", Argument: "span", Lanes: int(n), Widths: From(op.SampleWindow)}
}

// Emit implements [Shape].
func (n SpanWindows) Emit(k *Kernel) {
	const size = op.SampleWindow
	offsets, src := k.newSpanOffsets(), k.Int(k.Arg("src").Field("plane", "at"))
	step, window := k.Step(k), k.NewWindow(size)
	if k.Masks() != nil && k.Op.Has(op.Keyed) { // the key must not show lanes beyond the window
		window = k.NewMaskedWindow(size, k.Int(machine.Const(size)))
	}
	draw := func(pixels machine.Vec, to machine.Addr) {
		w := window.Over(Place{Dst: to})
		w.LoadSource = func() machine.Vec { return pixels }
		step.Run(w)()
	}

	dst, left, lastTwo := k.Int(k.Arg("dst").Field("plane", "at")), k.Int(k.Arg("count")), k.Local(2*size)
	k.Loop("window", func() machine.Condition {
		pixels := k.Gather(src, offsets)
		k.Store(pixels, size, lastTwo)
		draw(pixels, machine.At(dst))
		k.AddInt(dst, machine.Const(size))
		k.SubInt(left, machine.Const(size))
		return left.Is(machine.AtLeast, machine.Const(size))
	})
	k.If("tail", left.Is(machine.NotEqual, machine.Const(0)), func() {
		k.Store(k.Gather(src, offsets), size, lastTwo.Plus(size))
		draw(k.Load(size, lastTwo.Indexed(left, 1)), machine.At(dst).Indexed(left, 1).Plus(-size))
	})
}

// newSpanOffsets emits the set-up of a function that returns where in the source the next pixels are.
func (k *Kernel) newSpanOffsets() func() machine.Vec {
	u, v := k.NewOrbit("u"), k.NewOrbit("v")
	across, down := k.words(func(int) int { return 1 << 16 }), k.Repeat(4, k.Arg("rowWeight"))
	return func() machine.Vec { return k.Add32(k.DotPairs(u(), across), k.DotPairs(v(), down)) }
}

// NewOrbit emits the set-up of a function that returns one coordinate of the
// next pixels, in 16.16 fixed point and within the source.
func (k *Kernel) NewOrbit(name string) func() machine.Vec {
	field := func(f string) machine.Vec { return k.Repeat(4, k.Arg(name).Field("orbit", f)) }
	wraps := k.Op.Kind() == op.Sample || k.Op.Kind() == op.SampleBlend
	period, add := field("period"), k.Add32
	if wraps {
		add = func(a, b machine.Vec) machine.Vec {
			sum := k.Add32(a, b)
			return k.Sub32(sum, k.AndNot(period, k.Greater32(period, sum)))
		}
	} else {
		period = k.Add32(period, k.Splat(0xff))
	}
	at, step := field("at"), field("step")
	for bit := 1; bit < k.Lanes()/4; bit *= 2 {
		at, step = add(at, k.And(step, k.wordsWith(bit))), add(step, step)
	}
	return func() machine.Vec {
		now := k.Variable()
		if wraps {
			k.Assign(now, at)
		} else {
			now = k.And(at, period)
		}
		k.Assign(at, add(at, step))
		return now
	}
}

// words returns a vector whose 32-bit word i is value(i).
func (k *Kernel) words(value func(i int) int) machine.Vec {
	return k.Constant(func(i int) int { return value(i/4) >> (i % 4 * 8) })
}

// wordsWith returns all ones in the words whose numbers have a bit.
func (k *Kernel) wordsWith(bit int) machine.Vec {
	return k.words(func(i int) int { return -(i / bit % 2) })
}
