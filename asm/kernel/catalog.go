package kernel

import (
	"math"
	"slices"
	"strings"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A Catalog lists an architecture's tiers, slowest first. A tier inherits
// whatever it has no kernel for, width by width. A kernel earns its place by
// measuring faster than what would stand in for it.
type Catalog []Tier

// A Tier is the kernels of one tier.
type Tier struct {
	Tier kernels.Tier
	// Rows lists the kernels. Where two take the same width, the earlier wins.
	Rows [][]Spec
	// Generalises lists kinds whose general kernels, on this tier, are faster
	// than the special ones of the tiers below.
	Generalises []op.Op
	// Unpacks lists kinds whose plain kernels, on this tier, are faster than any
	// for the cells of packed sprites that it would inherit.
	Unpacks []op.Op
}

// A Spec describes one kernel.
type Spec struct {
	Variant
	Step   StepMaker // nil for a shape that does all the work
	Shape  Shape
	Widths Widths
	Tier   kernels.Tier
}

// A Variant is the operation that a kernel does.
type Variant struct {
	Op op.Op
	// AnyKey makes the kernel serve with and without a key.
	AnyKey bool
}

// Row returns a kernel for each operation in each shape, for those of the
// widths that the shape can do.
func Row(variants []Variant, step StepMaker, widths Widths, shapes ...Shape) (specs []Spec) {
	for _, v := range variants {
		for _, shape := range shapes {
			own := shape.Outline().Widths
			specs = append(specs, Spec{Variant: v, Step: step, Shape: shape,
				Widths: Widths{max(widths.Narrowest, own.Narrowest), min(widths.Widest, own.Widest)}})
		}
	}
	return specs
}

// StampRow is Row for kernels that read stamps.
func StampRow(variants []Variant, step StepMaker, shapes ...Shape) []Spec {
	specs := Row(variants, step, Any, shapes...)
	for i, s := range specs {
		specs[i].Op, specs[i].Shape = s.Op|op.Stamps, Stamps{s.Shape}
	}
	return specs
}

// Only returns just the given operations.
func Only(ops ...op.Op) []Variant { return With(0, ops...) }

// With returns the operations with every subset of the modifiers.
func With(modifiers op.Op, ops ...op.Op) (all []Variant) {
	for _, o := range ops {
		for subset := range modifiers + 1 {
			if subset&^modifiers == 0 {
				all = append(all, Variant{Op: o | subset})
			}
		}
	}
	return all
}

// AnyKey makes each kernel serve with and without a key, for one more
// instruction a vector. It suits kernels whose other work dwarfs that.
func AnyKey(variants []Variant) (all []Variant) {
	for _, v := range variants {
		all = append(all, Variant{v.Op, true})
	}
	return all
}

// Widths is a range of row widths, with both ends included.
type Widths struct{ Narrowest, Widest int }

// Any is every width.
var Any = From(1)

// From returns a width and all above it.
func From(width int) Widths { return Widths{width, math.MaxInt} }

// Below returns all the widths under one.
func Below(width int) Widths { return Widths{1, width - 1} }

// Name returns a name that no other kernel has.
func (s Spec) Name() string {
	name := s.Tier.String() + strings.ReplaceAll(s.Op.String(), "|", "")
	if s.AnyKey {
		name += "AnyKey"
	}
	return name + s.Shape.Outline().Name
}

// Emit adds the kernel to a program, as the named function.
func (s Spec) Emit(p machine.Program, function string) {
	outline := s.Shape.Outline()
	k := &Kernel{Machine: p.Function(function, s.Tier, outline.Lanes, outline.Argument), Spec: s}
	s.Shape.Emit(k)
	k.Return()
}

// Specs returns the tier's kernels, in order.
func (t Tier) Specs() []Spec {
	specs := slices.Concat(t.Rows...)
	for i := range specs {
		specs[i].Tier = t.Tier
	}
	return specs
}

// Choices returns the name of the kernel for each class of width, on the last
// tier of the catalog. An empty name leaves the job to pure Go, and so do
// operations that are missing.
func (c Catalog) Choices() map[op.Op][op.MaxClasses]string {
	var specs []Spec
	for _, t := range slices.Backward(c) {
		specs = append(specs, t.Specs()...)
	}
	forOneRow := slices.DeleteFunc(slices.Clone(specs), func(s Spec) bool { return s.Shape.Outline().StacksRows })
	top, choices := c[len(c)-1], map[op.Op][op.MaxClasses]string{}
	for o := range op.Count {
		if o.Has(op.Cells) && slices.Contains(top.Unpacks, o.Kind()) {
			continue
		}
		var names [op.MaxClasses]string
		for class := range op.ClassStarts {
			if s, ok := pick(specs, top.Generalises, o, classWidths(class)); ok {
				names[class] = s.Name()
				choices[o] = names
			}
		}
		if _, ok := choices[o]; !ok {
			continue
		}
		for i, width := range op.SpanWidths {
			names[len(op.ClassStarts)+i] = names[op.Class(width)]
			if s, ok := pick(forOneRow, top.Generalises, o, Widths{width, width}); ok {
				names[len(op.ClassStarts)+i] = s.Name()
			}
		}
		choices[o] = names
	}
	return choices
}

func classWidths(class int) Widths {
	widths := From(op.ClassStarts[class])
	if class+1 < len(op.ClassStarts) {
		widths.Widest = op.ClassStarts[class+1] - 1
	}
	return widths
}

// pick prefers a special kind of kernel to a general one, and then the earliest.
func pick(specs []Spec, generalised []op.Op, o op.Op, widths Widths) (Spec, bool) {
	if o.Has(op.Stamps) { // reading stamps saves less than a later tier or a special kind does
		plain, ok := pick(specs, generalised, o&^op.Stamps, widths)
		s, found := first(specs, o.WithKind(plain.Op.Kind()), widths)
		return s, ok && found && s.Tier >= plain.Tier
	}
	general, hasGeneral := o.General()
	if o.Has(op.Cells) && (o.Kind() == op.Tint || o.Kind() == op.Shade) { // on rectangles they become remaps
		general, hasGeneral = o.WithKind(op.Blend), true
	}
	if slices.Contains(generalised, o.Kind()) {
		if s, ok := pick(specs, generalised, general, widths); ok && s.Tier == specs[0].Tier {
			return s, true
		}
	}
	if s, ok := first(specs, o, widths); ok || !hasGeneral {
		return s, ok
	}
	return pick(specs, generalised, general, widths)
}

func first(specs []Spec, o op.Op, widths Widths) (Spec, bool) {
	for _, s := range specs {
		if s.serves(o) && s.Widths.Narrowest <= widths.Narrowest && widths.Widest <= s.Widths.Widest {
			return s, true
		}
	}
	return Spec{}, false
}

func (s Spec) serves(o op.Op) bool {
	if s.AnyKey {
		o &^= op.Keyed
	}
	if o.Kind() == op.Shade {
		o &^= op.Remap // the source gives only the outline
	}
	return o == s.Op
}
