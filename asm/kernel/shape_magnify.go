package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Magnify expands and magnifies at once, without a key, by each scale up to
// op.MaxSmallScale, with vectors of this many lanes. The root package's type
// magnification describes its argument.
//
// The step writes one window's colours to a buffer, and shuffles spread them
// from there over all their rows. So each source pixel is looked up once, and
// the lookups run while the stores wait for memory. Each scale has a loop of its
// own: with so few stores a shuffle, counting them would take as long as they do.
type Magnify int

// Outline implements [Shape].
func (m Magnify) Outline() Outline {
	return Outline{Argument: "magnification", Lanes: int(m), Widths: From(int(m))}
}

// Emit implements [Shape].
func (m Magnify) Emit(k *Kernel) { m.EmitWith(k, k.Step(k)) }

// EmitWith is Emit for a step that is set up. It does nothing at larger scales.
func (m Magnify) EmitWith(k *Kernel, s Step) {
	for scale := 2; scale <= op.MaxSmallScale; scale++ {
		k.If("scale", k.Int(k.Arg("scale")).Is(machine.Equal, machine.Const(scale)), func() { m.emitScale(k, s, scale) })
	}
}

func (m Magnify) emitScale(k *Kernel, s Step, scale int) {
	size, rect := k.Op.PixelSize(), func(name string) machine.Addr { return k.Arg("rect").Field("rect", name) }
	lanes, spread := int(m), newSpreader(k, scale)
	dstRow, srcRow := k.Int(rect("dst").Field("plane", "at")), k.Int(rect("src").Field("plane", "at"))
	stride, last := k.Int(rect("dst").Field("plane", "stride")), k.Int(rect("width"))
	k.SubInt(last, machine.Const(lanes))
	buffer := k.Int(k.Arg("buffer"))

	machine.Times(k, "row", k.Int(rect("height")), func() {
		x := k.Int(machine.Const(-lanes))
		k.Loop("window", func() machine.Condition {
			k.AddInt(x, machine.Const(lanes))
			// The last window steps back to end with the row.
			k.SetIf(x.Is(machine.AtLeast, last), x, last)
			s.Run(k.NewWindow(lanes).Over(Place{Dst: machine.At(buffer), Src: machine.At(srcRow).Indexed(x, 1)}))()

			to := k.Int(x)
			k.MulInt(to, machine.Const(size*scale))
			k.AddInt(to, dstRow)
			rows := []machine.Addr{machine.At(to), machine.At(to).Indexed(stride, 1), machine.At(to).Indexed(stride, 2)}
			if scale > len(rows) {
				second := k.Int(to)
				k.AddInt(second, stride)
				rows = append(rows, machine.At(second).Indexed(stride, 2))
			}
			for from := 0; from < lanes*size; from += lanes {
				colours := spread(machine.At(buffer).Plus(from))
				for _, row := range rows[:scale] {
					for i, v := range colours {
						k.Store(v, lanes, row.Plus(from*scale+i*lanes))
					}
				}
			}
			return x.Is(machine.NotEqual, last)
		})
		for range scale {
			k.AddInt(dstRow, stride)
		}
		k.AddInt(srcRow, rect("src").Field("plane", "stride"))
	})
}

// newSpreader emits the set-up of a function that reads one vector of colours,
// and returns scale vectors in which each is repeated.
func newSpreader(k *Kernel, scale int) func(colours machine.Addr) []machine.Vec {
	lanes, size := k.Lanes(), k.Op.PixelSize()
	window := narrowestRegister
	if lanes > 2*window { // half of a vector must fit
		window = lanes
	}
	source := func(i int) int { return i/(size*scale)*size + i%size }
	var starts []int
	var controls []machine.Vec
	for first := 0; first < scale*lanes; first += lanes {
		start := min(source(first), lanes-window)
		starts, controls = append(starts, start), append(controls, k.Constant(func(i int) int { return source(first+i) - start }))
	}
	return func(colours machine.Addr) (spread []machine.Vec) {
		for i, control := range controls {
			spread = append(spread, k.Pick(colours.Plus(starts[i]), window, control))
		}
		return spread
	}
}
