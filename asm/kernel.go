package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A spec describes one kernel: an operation on one tier, for some widths.
type spec struct {
	op    op.Op
	tier  kernels.Tier
	shape shape

	optionalKey bool
	narrowest   int
	widest      int // 0 for no limit
}

// anyKey makes one kernel serve with and without a key, for one more
// instruction a vector. It suits kernels whose other work dwarfs that.
func (s spec) anyKey() spec {
	s.optionalKey = true
	return s
}

// from leaves narrower rows to a kernel that measures faster on them.
func (s spec) from(width int) spec {
	s.narrowest = width
	return s
}

// below leaves rows of this width and more to what stands in for the kernel.
func (s spec) below(width int) spec {
	s.widest = width - 1
	return s
}

// A kernel is a spec being emitted.
type kernel struct {
	*emitter
	op          op.Op
	shape       shape
	optionalKey bool
	narrowest   int
	// finish, if a step sets it, emits the code after the last row.
	finish func()
}

// A step emits the work on one vector of pixels. It may leave its stores to
// the function that it returns, which lets the row loop place them after
// other loads. A step that reads only the source can store at once.
type step func(w window) (commit func())

var kindNames = map[op.Op]string{
	op.Copy: "Copy", op.Tint: "Tint", op.Shade: "Shade", op.Blend: "Blend", op.Separable: "Separable", op.Sliding: "Sliding",
	op.Lookup: "Lookup", op.Fill: "Fill", op.Expand16: "Expand16", op.Expand32: "Expand32",
	op.Default16: "Default16", op.DefaultRGBA: "DefaultRGBA", op.DefaultBGRA: "DefaultBGRA",
}

// opNames returns the names of the constants that make up o.
func opNames(o op.Op) []string {
	names := []string{kindNames[o.Kind()]}
	modifiers := []string{"Flip", "Keyed", "Remap"}
	if o.PixelSize() > 1 {
		modifiers[2] = "Magnify"
	}
	for i, name := range modifiers {
		if o.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

func (s spec) name() string {
	name := fmt.Sprint(s.tier, strings.Join(opNames(s.op), ""))
	if s.optionalKey {
		name += "AnyKey"
	}
	return name + s.shape.name()
}

// widths returns the range of row widths that the kernel takes.
func (s spec) widths() (narrowest, widest int) {
	narrowest, widest = s.shape.widths()
	return max(narrowest, s.narrowest), min(widest, cmp.Or(s.widest, unbounded))
}

const unbounded = math.MaxInt

func (s spec) emit(p *program) {
	k := &kernel{emitter: p.function(s.name(), s.tier, s.shape.lanes(), "job"), op: s.op, shape: s.shape, optionalKey: s.optionalKey, narrowest: s.narrowest}
	k.finish = k.ret
	s.shape.eachRow(k, k.newStep())
	k.finish()
}

// newStep emits the kernel's set-up, and returns the step that relies on it.
func (k *kernel) newStep() step {
	switch {
	case k.op == op.Fill:
		return k.fillStep()
	case k.op == op.Lookup:
		return k.lookupStep()
	case k.op.PixelSize() > 1:
		return k.expandStep()
	case k.op.Kind() == op.Blend && k.tier == kernels.AVX512:
		return k.queueStep()
	}
	return k.drawStep()
}
