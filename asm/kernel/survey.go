package kernel

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
)

// Survey is the kernel that sums up the places of a tile map, with vectors of
// this many lanes. It has no step. The root package's type survey describes its argument.
type Survey int

// Outline implements [Shape].
func (n Survey) Outline() Outline {
	return Outline{Name: fmt.Sprint(int(n)), Argument: "survey", Lanes: int(n), Widths: From(int(n))}
}

// Emit implements [Shape].
func (n Survey) Emit(k *Kernel) {
	lanes := int(n)
	lowBits, toLimit, toFirst := k.Repeat(4, k.Arg("lowBits")), k.Repeat(4, k.Arg("toLimit")), k.Repeat(4, k.Arg("toFirst"))
	places, sums, both, reach := k.Splat(0), k.Splat(0), k.Splat(0), k.Splat(0xff)
	add := func(from machine.Addr) {
		v := k.Load(lanes, from)
		low := k.And(v, lowBits)
		sum := k.Add32(low, toLimit)
		k.Assign(places, k.Or(places, v))
		k.Assign(sums, k.Or(sums, sum))
		k.Assign(both, k.Or(both, k.And(sum, v)))
		k.Assign(reach, k.And(reach, k.Or(k.Add32(low, toFirst), v)))
	}

	row, last := k.Int(k.Arg("rows").Field("plane", "at")), k.Int(k.Arg("rowSize"))
	k.SubInt(last, machine.Const(lanes))
	machine.Times(k, "row", k.Int(k.Arg("height")), func() {
		x := k.Int(machine.Const(0))
		k.Loop("vector", func() machine.Condition {
			add(machine.At(row).Indexed(x, 1))
			k.AddInt(x, machine.Const(lanes))
			return x.Is(machine.Less, last)
		})
		add(machine.At(row).Indexed(last, 1))
		k.AddInt(row, k.Arg("rows").Field("plane", "stride"))
	})
	for i, v := range []machine.Vec{places, sums, both, reach} {
		k.Store(v, lanes, k.Arg([]string{"anyPlace", "anySum", "anyBoth", "allReach"}[i]))
	}
}
