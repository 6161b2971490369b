// Package kernel holds blit8's kernels, written once against package machine.
//
// A kernel is a [Shape], which owns the loops, and a [Step], which does one
// vector of pixels. A [Window] joins them: the step loads and stores through
// it, and so knows nothing of tails, masks or flips. Each back end lists the
// combinations that are fastest on its machines in a [Catalog].
package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// A Kernel is a function being emitted.
type Kernel struct {
	machine.Machine
	Spec
	stampOrder machine.Vec // the shuffle for the current stamp's FlipX, if it reads stamps
}

// A Shape is a kernel's loops. It touches no byte outside what its argument describes.
type Shape interface {
	// Outline says what the shape takes.
	Outline() Outline
	// Emit writes the kernel, but for its return.
	Emit(k *Kernel)
}

// An Outline describes a Shape.
type Outline struct {
	Name        string // ends the kernel's name
	Argument    string // the root package's struct that the kernel is given
	Lanes       int    // bytes in use in each vector
	Widths      Widths // the rows that it can do
	Pieces      bool   // its windows have several pieces, which masks cannot serve
	StacksRows  bool   // it wastes lanes on a single row
	ClipsGroups bool   // it is a tile kernel that can leave out any columns
}

// A Step is the work on pixels, once its set-up has been emitted.
type Step struct {
	// Window emits the work on one window. It may leave its stores to the
	// function that it returns, which lets a shape place them after other loads.
	// A step that reads only the source can store at once, and return nil.
	Window func(w Window) (store func())
	// Drain, if not nil, emits what the step has put off until after the last row.
	Drain func()
}

// A StepMaker emits the set-up of a Step.
type StepMaker func(k *Kernel) Step

// Run emits the step for some windows, and returns what emits all their stores.
func (s Step) Run(windows ...Window) (store func()) {
	var stores []func()
	for _, w := range windows {
		if store := s.Window(w); store != nil {
			stores = append(stores, store)
		}
	}
	return func() {
		for _, store := range stores {
			store()
		}
	}
}

// Masks returns nil unless both the machine and the shape can use masks.
func (k *Kernel) Masks() machine.Masks {
	if k.Shape.Outline().Pieces {
		return nil
	}
	return k.Machine.Masks()
}

// Arg returns the address of a field of the kernel's argument.
func (k *Kernel) Arg(name string) machine.Addr {
	return machine.At(k.Argument()).Field(k.Shape.Outline().Argument, name)
}

// Style returns the address of the style in the kernel's argument.
func (k *Kernel) Style() machine.Addr { return k.Arg("style") }

// TableField returns the address of one of the style's pointers: "remap", "blend" or "colors".
func (k *Kernel) TableField(name string) machine.Addr {
	return k.Style().Field("style", "styleTables").Field("styleTables", name)
}

// Table loads one of those pointers.
func (k *Kernel) Table(name string) machine.Int { return k.Int(k.TableField(name)) }

// Mode returns the address of one of the style's small fields: "key" or "index".
func (k *Kernel) Mode(name string) machine.Addr {
	return k.Style().Field("style", "styleMode").Field("styleMode", name)
}

// Flips reports whether the kernel reads source rows from right to left.
func (k *Kernel) Flips() bool { return k.Op.Has(op.Flip) }
